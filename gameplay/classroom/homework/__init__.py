"""Sessions done at home, and games with friends."""
