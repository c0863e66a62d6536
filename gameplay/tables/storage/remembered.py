"""The tables that this process saved last, which spares most actions their slowest query.

It is safe with any number of processes: every change to a table in play, to its seats or to the
people in them makes a new version, and an action is saved only onto the version that it was made
from.
"""

import threading
from uuid import UUID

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
