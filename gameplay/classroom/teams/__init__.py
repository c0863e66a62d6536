"""A day with no phones: named teams share one board on the projector."""
