"""A player's own choice of name and picture."""
