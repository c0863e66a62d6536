"""Classes, their lists and their sign-in cards."""
