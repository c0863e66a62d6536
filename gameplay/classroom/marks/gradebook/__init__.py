"""A class's marks over a whole term."""
