"""Django asks the system for a secret's letters one at a time, and each waits for Python's lock."""

import secrets

LENGTH = 32


def random_letters() -> str:
    """Letters and digits, all equally likely."""
    found = ""
    while len(found) < LENGTH:
        found += "".join(filter(str.isalnum, secrets.token_urlsafe(LENGTH + 16)))
    return found[:LENGTH]
