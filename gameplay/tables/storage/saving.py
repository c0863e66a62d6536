"""The one way that a stored table changes: a new version, saved if nobody was quicker."""

import copy
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Model

from gameplay.statements import update
from gameplay.tables.models import Table
from gameplay.tables.push.hub import publish
from gameplay.tables.storage.remembered import remember


class StaleError(Exception):
    """The table has moved on since it was read."""


def successor(table: Table) -> Table:
    """A copy to change. The original may be in use on other threads, drawing screens.

    So give a JSON field a new value: the two share the old one.
    """
    after = copy.copy(table.ready())
    vars(after).pop("rendered", None)
    after.version += 1
    after.players = [copy.copy(seat) for seat in table.players]
    return after


@contextmanager
def saving(before: Table, after: Table) -> Iterator[None]:
    """Save all in which a successor and its seats differ, and whatever the block writes.

    That is one transaction. Then the table is remembered and pushed.
    """
    after.schedule()
    with transaction.atomic():
        if not update(after, _changed(before, after), version=before.version):
            raise StaleError
        for old, seat in zip(before.players, after.players, strict=True):
            if names := _changed(old, seat):
                seat.save(update_fields=names)
        yield
        transaction.on_commit(lambda: remember(after))
        publish(after.topic, after)


def _changed(before: Model, after: Model) -> tuple[str, ...]:
    return tuple(
        field.name
        for field in after._meta.concrete_fields
        if getattr(before, field.attname) != getattr(after, field.attname)
    )
