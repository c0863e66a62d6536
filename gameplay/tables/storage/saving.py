"""The one way that a stored table changes: a new version, saved if nobody was quicker."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from gameplay.tables.models import Table
from gameplay.tables.push.hub import publish
from gameplay.tables.storage.remembered import remember
from gameplay.tables.storage.statements import update_if_at

CHANGING = (
    *("version", "state_json", "story_json", "script", "finished_at", "is_dismissed", "guide_step"),
    *("act_at", "bell_at", "paused_at", "due_at"),
)


class StaleError(Exception):
    """The table has moved on since it was read."""


def successor(table: Table) -> Table:
    """A copy to change. The original may be in use on other threads, drawing screens."""
    after = copy.copy(table.ready())
    vars(after).pop("rendered", None)
    after.version += 1
    after.players = [copy.copy(seat) for seat in table.players]
    return after


@contextmanager
def saving(after: Table) -> Iterator[None]:
    """Save a successor, and whatever the block writes, in one transaction. Then push it."""
    after.schedule()
    with transaction.atomic():
        if not update_if_at(after.version - 1, after, CHANGING):
            raise StaleError
        yield
        transaction.on_commit(lambda: remember(after))
        publish(after.topic, after)
