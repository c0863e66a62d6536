"""How a table is saved and cached.

Every change to a table in play, to its seats or to the people in them makes a new version, and a
change is saved only onto the version that it was made from. So each of any number of processes can
cache the tables that it last used, which spares most actions their slowest query.
"""

import copy
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.db.models import Model, QuerySet

from gameplay.prepared import first, prepared
from gameplay.statements import update
from gameplay.tables.models import Table
from gameplay.tables.push.hub import publish

MOST_TABLES = 600

_tables: dict[UUID, Table] = {}
_lock = threading.Lock()


def cache_table(table: Table) -> None:
    with _lock:
        _tables.pop(table.id, None)
        if not table.finished_at:
            _tables[table.id] = table
        if len(_tables) > MOST_TABLES:
            del _tables[next(iter(_tables))]


def cached_table(table_id: UUID, version: str | None) -> Table | None:
    table = _tables.get(table_id)
    return table if table and str(table.version) == version else None


def current(table_id: UUID) -> Table | None:
    """As it is stored now. Its players' pages, streams and questions then share one copy."""
    if table := cached_table(table_id, str(first(_version(table_id)))):
        return table
    if loaded := Table.load(table_id):
        transaction.on_commit(lambda: cache_table(loaded.ready()))
    return loaded


@prepared
def _version(table_id: UUID) -> QuerySet[Table, int]:
    return Table.objects.filter(pk=table_id).values_list("version", flat=True)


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
    """Save the fields that changed in the table and its seats, and whatever the block writes.

    That is one transaction. Then the table is cached and pushed.
    """
    after.schedule()
    with transaction.atomic():
        if not update(after, _changed(before, after), version=before.version):
            raise StaleError
        for old, seat in zip(before.players, after.players, strict=True):
            if names := _changed(old, seat):
                seat.save(update_fields=names)
        yield
        transaction.on_commit(lambda: cache_table(after))
        publish(after.topic, after)


def _changed(before: Model, after: Model) -> tuple[str, ...]:
    return tuple(
        field.name
        for field in after._meta.concrete_fields
        if getattr(before, field.attname) != getattr(after, field.attname)
    )
