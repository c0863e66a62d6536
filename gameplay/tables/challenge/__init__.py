"""The challenge game's questions, and the strokes that they earn."""
