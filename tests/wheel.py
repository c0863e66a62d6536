"""The checkout as a user gets it: built into a wheel and installed, with no network."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from filelock import FileLock

from gameplay.site.checkout import ROOT, SOURCE

VARIABLE = "TEST_WHEEL_FOLDER"
NOT_IN_A_CLONE = shutil.ignore_patterns("__pycache__", "*.mo", "node_modules")


def folder():
    """The first process of a run makes it, and its workers and children inherit it."""
    if VARIABLE not in os.environ:
        os.environ[VARIABLE] = tempfile.mkdtemp(prefix="parasite-islands-wheel-")
        atexit.register(shutil.rmtree, os.environ[VARIABLE], ignore_errors=True)
    return Path(os.environ[VARIABLE])


def installed():
    """The folder to import from. It has `tests` too, whose settings and scenes a server uses."""
    packages = folder() / "packages"
    with FileLock(folder() / "lock"):
        if not packages.exists():
            with tempfile.TemporaryDirectory(dir=folder()) as scratch:
                _install(_copy_source(Path(scratch, "source")), target := Path(scratch, "target"))
                shutil.copytree(ROOT / "tests", target / "tests", ignore=NOT_IN_A_CLONE)
                target.rename(packages)
    return packages


def _copy_source(copy):
    """Building rewrites the compiled translations, which other tests may be reading."""
    for name in (".ci", *SOURCE):
        shutil.copytree(ROOT / name, copy / name, ignore=NOT_IN_A_CLONE)
    for name in (".gitignore", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, copy)
    return copy


def _install(source, target):
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    command = [sys.executable, "-m", "pip", "install", *offline, "--target", target, source]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stdout + done.stderr
