"""Making the sessions that one form asks for."""

from copy import copy

from django.db import transaction

from gameplay.classroom.authoring.exam_setup import begin_test
from gameplay.classroom.codes import new_session_code
from gameplay.classroom.desk.forms import AssignmentForm
from gameplay.classroom.models import Assignment


@transaction.atomic
def open_sessions(
    form: AssignmentForm, original: Assignment | None
) -> tuple[list[Assignment], list[str]]:
    """One for each class, all with the same test. Also returns what to tell their teacher."""
    unsaved = copy(form.instance)
    first = form.save()
    notices = begin_test(first, original, form.changed_data)
    sessions = [first]
    for school_class in form.cleaned_data["more_classes"].exclude(pk=first.school_class_id or 0):
        other = copy(unsaved)
        other.school_class, other.code = school_class, new_session_code()
        other.test_length = first.test_length
        other.save()
        other.cycles.set(form.cleaned_data["cycles"])
        begin_test(other, first, changed=())
        sessions.append(other)
    return sessions, notices
