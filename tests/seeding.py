"""Chance that repeats: each test has its own deals, dice and questions, the same on every run.

No test may depend on a lucky deal. `TEST_SEED=anything pytest` tries others.
"""

import os
import random
import sys
from collections import defaultdict
from contextlib import contextmanager
from itertools import count

from django.db.models.signals import class_prepared

OUR_PACKAGES = {"gameplay", "lifecycle", "tests"}
MASTER = "TEST_MASTER_SEED"  # In the environment, so that a test's servers inherit it.

_unseeded_init = random.Random.__init__
# Counted apart for each module, so that a server's bots do not shift its next deal.
_drawn = defaultdict(count)


def install():
    """Seed every `Random()` that our own code makes, and every new table."""
    random.Random.__init__ = _seeded_init
    class_prepared.connect(_seed_tables)


@contextmanager
def seeded(name):
    global _drawn
    outer = _drawn, os.environ.get(MASTER, "")
    _drawn, os.environ[MASTER] = defaultdict(count), f"{os.environ.get('TEST_SEED', '0')}/{name}"
    random.seed(os.environ[MASTER])
    try:
        yield
    finally:
        _drawn, os.environ[MASTER] = outer


def _next_seed(user):
    return f"{os.environ.get(MASTER, '')}/{user}/{next(_drawn[user])}"


def _seeded_init(self, x=None):
    # Libraries are left alone: `tempfile`, for one, needs names that do not repeat.
    if x is None:
        caller = sys._getframe(1).f_globals.get("__name__", "")
        if caller.partition(".")[0] in OUR_PACKAGES:
            x = _next_seed(caller)
    _unseeded_init(self, x)


def _seed_tables(sender, **_signal):
    if sender._meta.label == "tables.Table" and sender.__module__ != "__fake__":
        # Not `default`, which would look like a missing migration.
        sender._meta.get_field("seed").get_default = _table_seed


def _table_seed():
    return random.Random(_next_seed("Table.seed")).randbytes(32).hex()
