"""Handing over, and erasing, what is stored about students."""
