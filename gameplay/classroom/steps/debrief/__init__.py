"""The end of a session in class: how the class did, and what it confused."""
