"""The steps that sessions are made of."""
