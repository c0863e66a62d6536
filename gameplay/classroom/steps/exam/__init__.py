"""The pre-test and the post-test: setting them, sitting them and marking them."""
