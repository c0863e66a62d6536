"""Playing the game at tables."""
