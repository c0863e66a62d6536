from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from gameplay.classroom.models import Assignment
from gameplay.tables.push.hub import publish


@contextmanager
def changing(assignment: Assignment, tell_students: bool = True) -> Iterator[Assignment]:
    """One change to a session at a time, all or nothing. Its screens then hear of it."""
    with transaction.atomic():
        fresh = Assignment.objects.select_for_update().get(pk=assignment.pk)
        yield fresh
        fresh.save()
        publish(fresh.staff_topic)
        if tell_students:
            publish(fresh.topic)
