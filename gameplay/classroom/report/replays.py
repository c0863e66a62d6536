"""An assignment's finished games, for its teacher to replay."""

from dataclasses import dataclass, field

from gameplay.classroom.models import Assignment, Sitting
from gameplay.tables.models import Seat


@dataclass
class FinishedGame:
    sitting: Sitting
    players: list[Seat] = field(default_factory=list)


def finished_games(assignment: Assignment) -> list[FinishedGame]:
    """Without the tables themselves, whose states are large and not needed."""
    sittings = assignment.sittings.exclude(table__finished_at=None)
    games = {sitting.table_id: FinishedGame(sitting) for sitting in sittings}
    for seat in assignment.seats.select_related("learner"):
        if game := games.get(seat.table_id):
            game.players.append(seat)
    return list(games.values())
