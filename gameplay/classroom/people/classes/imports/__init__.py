"""Importing a list into a class. `rosters` reads the file."""
