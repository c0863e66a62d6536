from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import QuerySet

from gameplay.classroom.models import Assignment
from gameplay.prepared import first, prepared
from gameplay.tables.push.hub import publish


@contextmanager
def changing(assignment: Assignment, tell_students: bool = True) -> Iterator[Assignment]:
    """One change to a session at a time, all or nothing. Its screens then hear of it."""
    with transaction.atomic():
        fresh = locked(assignment.pk)
        before = vars(fresh).copy()
        yield fresh
        if vars(fresh) != before:
            fresh.save()
        publish(fresh.staff_topic)
        if tell_students:
            publish(fresh.topic)


def locked(assignment_id: int) -> Assignment:
    if fresh := first(_locked(assignment_id)):
        return fresh
    raise Assignment.DoesNotExist


@prepared
def _locked(assignment_id: int) -> QuerySet[Assignment]:
    return Assignment.objects.select_for_update().filter(pk=assignment_id)
