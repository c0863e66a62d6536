"""Which tests use a browser or start a process, and so are marked `slow`."""

import inspect
import subprocess
from functools import cache
from types import CodeType

from tests.postgres import Postgres
from tests.server import Server

SLOW_PATHS = ("tests/benchmark/", "tests/browser/", "tests/faults/", "tests/test_install.py")
PROCESS_STARTERS = (subprocess, subprocess.run, subprocess.Popen, Postgres, Server)


def is_slow(item):
    if item.nodeid.startswith(SLOW_PATHS):
        return True
    fixtures = [each.func for same in item._fixtureinfo.name2fixturedefs.values() for each in same]
    return any(map(_starts_a_process, [item.function, *fixtures]))


@cache
def _starts_a_process(function):
    """Whether it names a way to start one, itself or through the tests' other functions."""
    waiting, seen = [function], set()
    while waiting:
        named = waiting.pop()
        if any(named is starter for starter in PROCESS_STARTERS):
            return True
        if inspect.isfunction(named) and named.__module__.startswith("tests."):
            named = inspect.unwrap(named)
            if named not in seen:
                seen.add(named)
                waiting += map(named.__globals__.get, _names(named.__code__))
    return False


def _names(code):
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _names(constant)
