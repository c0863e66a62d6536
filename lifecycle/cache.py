"""A cache of what is worked out from the content, emptied when any process edits it."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from lifecycle.models import Stamp

Keys = TypeVarTuple("Keys")
T = TypeVar("T")


def cached(make: Callable[[*Keys], T]) -> Callable[[*Keys], T]:
    """Every caller shares the result, so none may change it. Nothing is dropped before an edit."""
    shelves: dict[str, dict[Hashable, T]] = {}
    lock = threading.Lock()  # A class that asks all at once has it made once.

    @wraps(make)
    def recall(*keys: *Keys) -> T:
        stamp = Stamp.current()
        with lock:
            if stamp not in shelves:
                shelves.clear()
            shelf = shelves.setdefault(stamp, {})
            if keys not in shelf:
                shelf[keys] = make(*keys)
            return shelf[keys]

    return recall
