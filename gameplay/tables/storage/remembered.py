"""The tables that this process saved or read last, which spares most actions their slowest query.

It is safe with any number of processes: every change to a table in play, to its seats or to the
people in them makes a new version, and an action is saved only onto the version that it was made
from.
"""

import threading
from uuid import UUID

from django.db import transaction
from django.db.models import QuerySet

from gameplay.prepared import first, prepared
from gameplay.tables.models import Table

MOST_TABLES = 600

_tables: dict[UUID, Table] = {}
_lock = threading.Lock()


def remember(table: Table) -> None:
    with _lock:
        _tables.pop(table.id, None)
        if not table.finished_at:
            _tables[table.id] = table
        if len(_tables) > MOST_TABLES:
            del _tables[next(iter(_tables))]


def remembered(table_id: UUID, version: str | None) -> Table | None:
    table = _tables.get(table_id)
    return table if table and str(table.version) == version else None


def current(table_id: UUID) -> Table | None:
    """As it is stored now. Its players' pages, streams and questions then share one copy."""
    if table := remembered(table_id, str(first(_version(table_id)))):
        return table
    if loaded := Table.load(table_id):
        transaction.on_commit(lambda: remember(loaded.ready()))
    return loaded


@prepared
def _version(table_id: UUID) -> QuerySet[Table, int]:
    return Table.objects.filter(pk=table_id).values_list("version", flat=True)
