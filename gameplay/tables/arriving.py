"""A turn's time runs only once its player has the board: a whole hall's may take a while."""

from datetime import datetime, timedelta

from django.utils import timezone

from gameplay.statements import insert
from gameplay.tables.models import Arrival, Table

LONGEST_WAIT = timedelta(seconds=90)


def note_arrival(table: Table, players: list[int]) -> None:
    if _is_opening(table):
        insert([Arrival(seat_id=table.players[player].pk) for player in players], if_new=True)


def more_time_until(table: Table) -> datetime | None:
    """For the player whose time has run out by the deal's clock. None if they have had it all."""
    seat, now = table.seat_to_play, timezone.now()
    if seat.is_bot or seat.is_away or not _is_opening(table):
        return None
    if arrival := Arrival.objects.filter(seat=seat.pk).first():
        until = arrival.at + table.time_to_act
    else:
        until = min(now + table.time_to_act, table.created_at + LONGEST_WAIT)
    return until if until > now else None


def _is_opening(table: Table) -> bool:
    return table.is_live and table.state.round == 1
