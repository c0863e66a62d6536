"""Which rows of a class list are students, and which column is a name, a seat or an ID."""
