"""A table's event stream, for its players or for their teacher."""

from collections.abc import Collection
from dataclasses import dataclass
from uuid import UUID

from gameplay.learning.visitors import Visitor
from gameplay.tables.models import Table
from gameplay.tables.push.feeds import Frame
from gameplay.tables.screen.frame import table_frame
from gameplay.tables.storage import current


@dataclass(frozen=True)
class TableFeed:
    table_id: UUID
    topics: Collection[str]
    visitor: Visitor | None
    """None for a spectator."""

    def load(self) -> Table | None:
        table = current(self.table_id)
        return table and table.ready()

    def frame(self, table: Table) -> Frame | None:
        if self.visitor is None:
            return table_frame(table, [])
        players = table.players_of(self.visitor)
        return table_frame(table, players) if players else None
