"""Who teaches and who learns: staff, classes, class lists, signing in, and erasing them."""
