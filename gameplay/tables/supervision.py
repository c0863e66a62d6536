"""Changes to a table that are no move: the teacher's controls, and who sits where.

Each reads the table under a lock, so that it cannot lose a race with a player's tap.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from gameplay.rules.events import Bell, Halt
from gameplay.tables.models import Actor, Seat, Table
from gameplay.tables.pace import next_act_at
from gameplay.tables.play import take_action
from gameplay.tables.storage.saving import saving, successor


@contextmanager
def changing(table_id: UUID) -> Iterator[Table]:
    with transaction.atomic():
        after = successor(_locked(table_id))
        yield after
        with saving(after):
            pass


@transaction.atomic
def call(table_id: UUID, event: Bell | Halt) -> None:
    table = _locked(table_id)
    if not table.state.over:
        take_action(table, event, Actor.TEACHER)


def pause(table_id: UUID) -> None:
    with changing(table_id) as table:
        table.paused_at = table.paused_at or timezone.now()


def resume(table_id: UUID) -> None:
    with changing(table_id) as table:
        if table.paused_at and table.bell_at:
            table.bell_at += timezone.now() - table.paused_at
        table.paused_at = None
        table.act_at = next_act_at(table)


def dismiss(table_id: UUID) -> None:
    """End the game if need be, and send its players back to their lobby."""
    call(table_id, Halt())
    with changing(table_id) as table:
        table.is_dismissed = True


def reseat(table_id: UUID, player: int, **changes: object) -> None:
    """Change a seat's fields. With none, its screens are just drawn again."""
    with changing(table_id) as table:
        seat = table.players[player]
        for name, value in changes.items():
            setattr(seat, name, value)
        seat.save()
        # A hint or a new name must not wind the turn timer back.
        replaced = seat is table.seat_to_play and changes.keys() & {
            "learner",
            "is_away",
            "claim",
            "turn_seconds",
        }
        if replaced or table.act_at is None:
            table.act_at = next_act_at(table)


def reread_seats(learner_ids: Iterable[int]) -> None:
    """After learners' keys or names have changed, so that their games notice at once."""
    playing = Seat.objects.filter(learner__in=learner_ids, table__finished_at=None)
    for table_id, player in playing.values_list("table", "player"):
        reseat(table_id, player)


def _locked(table_id: UUID) -> Table:
    return Table.objects.select_for_update().get(pk=table_id)
