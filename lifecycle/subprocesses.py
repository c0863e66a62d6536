"""Calls a function in a subprocess, with a limit on its time and its memory.

It is for reading uploads. A small file can keep a library allocating for ever, and some libraries
hold the GIL while they work, which would stop every game.
"""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import psutil  # type: ignore[import-untyped,unused-ignore]
from django.apps import apps
from django.conf import settings
from django.utils import translation

SECONDS = 20
OUT_OF_MEMORY = 3

Result = TypeVar("Result")


class TooCostlyError(Exception):
    """The function took too long, or too much memory."""


def call_in_subprocess(function: Callable[[bytes], Result], data: bytes, megabytes: int) -> Result:
    """Returns or raises as the function does. The function can translate, but not use models.

    Raises `ChildProcessError` if the process crashes.
    """
    catalogs = [str(Path(app.path, "locale")) for app in apps.get_app_configs()]
    call = pickle.dumps((megabytes, translation.get_language(), catalogs, function, data))
    # The subprocess must find the same modules, whatever the working directory.
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", __name__],
            input=call,
            capture_output=True,
            env=environment,
            timeout=SECONDS,
        )
    except subprocess.TimeoutExpired as error:
        raise TooCostlyError from error
    if done.returncode == OUT_OF_MEMORY:
        raise TooCostlyError
    if done.returncode:
        raise ChildProcessError(done.stderr.decode(errors="replace"))
    result: Result
    result, raised = pickle.loads(done.stdout)
    if raised:
        raise raised
    return result


def _run_child() -> None:
    megabytes, language, catalogs, function, data = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_watch_memory, args=[megabytes * 10**6], daemon=True).start()
    settings.configure(LOCALE_PATHS=catalogs)
    apps.populate([])
    reply, sys.stdout = sys.stdout.buffer, sys.stderr  # A library's prints must stay out of it.
    outcome: tuple[object, Exception | None]
    try:
        with translation.override(language):
            outcome = function(data), None
    except Exception as error:
        outcome = None, error
    pickle.dump(outcome, reply)
    reply.flush()
    os._exit(0)  # Skips the interpreter's clean-up, which the caller would wait for.


def _watch_memory(limit: int) -> None:
    """Polls, because Python cannot set a memory limit on Windows or macOS."""
    process = psutil.Process()
    while process.memory_info().rss < limit:
        time.sleep(0.01)
    os._exit(OUT_OF_MEMORY)


if __name__ == "__main__":
    _run_child()
