"""Doing the daily review."""
