"""Saving the session form: opening new sessions, and making changes reach what is under way."""

from collections.abc import Iterator
from copy import copy
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.classroom.authoring.exam_setup import begin_test, fix_test, follow_settings
from gameplay.classroom.codes import new_session_code
from gameplay.classroom.desk.forms import AssignmentForm
from gameplay.classroom.homework.tasks import apply_deadlines
from gameplay.classroom.models import Assignment, Stage
from gameplay.classroom.steps.game.tables import table_ids
from gameplay.tables.supervision import retime

DEALT_WITH_A_GAME = {"cycles", "game", "recall", "table_size", "with_bots"}


def save_changes(form: AssignmentForm) -> list[str]:
    """For a session that is `changing`. Returns what to tell its teacher."""
    changed = set(form.changed_data)
    if form.instance.activity.is_retest:
        return _save_retest(form)
    assignment = form.save()
    notices = follow_settings(assignment, changed)
    notices += fix_test(assignment, form.cleaned_data["test_length"])
    if not assignment.is_live:
        apply_deadlines(assignment)
    notices += _too_late(assignment, changed, form.is_begun)
    if assignment.stage == Stage.GAME and changed & {"minutes", "turn_seconds"}:
        notices += _retime(
            assignment, timedelta(minutes=assignment.minutes - form.initial["minutes"])
        )
    return notices


def _save_retest(form: AssignmentForm) -> list[str]:
    fixed = form.instance.activity.defaults
    vars(form.instance).update(fixed)
    form.save()
    if {*fixed, "cycles", "level"}.isdisjoint(form.changed_data):
        return []
    return [
        _(
            "A later test keeps its questions, and has no games or pre-test, "
            "so that it can be compared with its session."
        )
    ]


def _retime(assignment: Assignment, later_by: timedelta) -> list[str]:
    has_rung = assignment.has_rung
    if assignment.bell_at and not has_rung:
        assignment.bell_at += later_by
    for table_id in table_ids(assignment, unfinished=True):
        retime(table_id, assignment.turn_seconds, timedelta() if has_rung else later_by)
    if has_rung and later_by:
        return [_("The bell has rung already, so the new minutes apply from the next game.")]
    return [_("The games in play now follow the new times.")]


def _too_late(assignment: Assignment, changed: set[str], is_begun: bool) -> Iterator[str]:
    if "cycles" in changed and is_begun:
        yield _(
            "Students have had this test, so it keeps its questions. "
            "The new cycles apply only to lessons and to games that are still to be dealt."
        )
    if "level" in changed and is_begun:
        yield _(
            "Students have had this test, so it keeps its questions, and the new level applies "
            "only to practice. You can leave a question out in the results."
        )
    dealt = DEALT_WITH_A_GAME if assignment.is_live else DEALT_WITH_A_GAME | {"turn_seconds"}
    if changed & dealt and assignment.tables.unfinished().filter(rehearsal=None).exists():
        yield _("Games in play stay as they were dealt. That change applies from the next game.")
    if "has_pretest" in changed and assignment.stage != Stage.LOBBY:
        yield _("The session has started, so that changes nothing about its pre-test.")
    if changed & {"games", "has_posttest"} and assignment.stage in (Stage.POSTTEST, Stage.ENDED):
        yield _("The class is past its games, so that change adds or removes no step.")


@transaction.atomic
def open_sessions(form: AssignmentForm) -> tuple[list[Assignment], list[str]]:
    """One for each class, all with the same test. Also returns what to tell their teacher."""
    unsaved = copy(form.instance)
    first = form.save()
    notices = begin_test(first, form.original, form.changed_data)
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
