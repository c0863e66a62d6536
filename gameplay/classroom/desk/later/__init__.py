"""Asking a finished session's facts again, to see whether they stuck."""
