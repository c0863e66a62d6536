"""When a table next acts by itself."""

from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from gameplay.rules.state import Phase
from gameplay.tables.models import Table


def beats(count: float) -> timedelta:
    return timedelta(seconds=count * settings.BEAT_SECONDS)


def next_act_at(table: Table) -> datetime | None:
    """None while the table waits for a person, for as long as they like."""
    seat = table.seat_to_play
    if table.state.over or table.is_closed:
        return None
    is_stood_in_for = (seat.is_away or seat.is_closed) and _is_awaited(table)
    if seat.is_bot or table.state.phase is Phase.DRAW or is_stood_in_for:
        card_to_read = any(note["type"] == "draw" for note in table.story.at(table.version))
        wait = beats(table.variant.beats(card_to_read))
    elif table.turn_seconds and _is_awaited(table):
        wait = table.time_to_act
    else:
        return None
    return (table.paused_at or timezone.now()) + wait


def _is_awaited(table: Table) -> bool:
    """Out of class, a game that everyone else has left stays as it is, to go on later."""
    others = [seat for seat in table.players if seat is not table.seat_to_play]
    return table.is_live or any(
        not (seat.is_bot or seat.is_away or seat.is_closed) for seat in others
    )
