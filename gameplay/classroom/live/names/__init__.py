"""A phone taking a name in a live session."""
