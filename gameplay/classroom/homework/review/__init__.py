"""A class's daily review: setting it as homework, and what is being forgotten."""
