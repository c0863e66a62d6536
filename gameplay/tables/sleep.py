"""Time for which the server was asleep, or stopped, counts against nobody's turn or game."""

import logging
from datetime import timedelta

from django.db.models import Min
from django.dispatch import Signal
from django.utils import timezone

from gameplay.tables.models import Table
from gameplay.tables.supervision import retime

logger = logging.getLogger(__name__)
slept = Signal()
"""Sent with `gap`, for whoever else keeps a time that the tables' bells follow."""


def time_stopped() -> timedelta:
    """The least for which no server can have been running: since a table fell due."""
    first = Table.objects.due().aggregate(first=Min("due_at"))["first"]
    return timezone.now() - first if first else timedelta()


def make_up_for(gap: timedelta) -> None:
    running = Table.objects.exclude(due_at=None).filter(created_at__lt=timezone.now() - gap)
    for table_id, turn_seconds in list(running.values_list("pk", "turn_seconds")):
        try:
            retime(table_id, turn_seconds, gap)
        except Exception:  # One broken table must not keep the others from their time.
            logger.exception("Table %s could not be given its time back.", table_id)
    slept.send(Table, gap=gap)
