"""A live session on a student's phone."""
