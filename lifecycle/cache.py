"""A cache of values derived from the content. It is emptied when any process edits the content."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import TypeVar, TypeVarTuple

from lifecycle.models import Stamp

Keys = TypeVarTuple("Keys")
T = TypeVar("T")


def cached(make: Callable[[*Keys], T]) -> Callable[[*Keys], T]:
    """Callers share the result, so they must not change it. It stays until the next edit."""
    by_stamp: dict[str, dict[Hashable, T]] = {}
    lock = threading.Lock()  # So that simultaneous requests compute a value only once.

    @wraps(make)
    def get(*keys: *Keys) -> T:
        stamp = Stamp.current()
        with lock:
            if stamp not in by_stamp:
                by_stamp.clear()
            values = by_stamp.setdefault(stamp, {})
            if keys not in values:
                values[keys] = make(*keys)
            return values[keys]

    return get
