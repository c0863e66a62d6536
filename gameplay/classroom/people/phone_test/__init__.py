"""Before the class comes: can a phone reach this site, and if not, what to try."""
