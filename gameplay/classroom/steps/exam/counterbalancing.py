"""Half a class takes form A before and form B after, and half the reverse.

If one form happens to be the easier, that then adds nothing to the class's change. A later
test gives each student the form that they did not have last, whose answers they may remember.
"""

from typing import Any

from django.db import transaction
from django.db.models import Count, QuerySet

from gameplay.classroom.locking import locked
from gameplay.classroom.marks.papers import TESTS
from gameplay.classroom.models import Assignment, Attendance, ExamAnswer, ExamItem, Form
from gameplay.learning.answers import ask
from gameplay.learning.models import Answer, Purpose
from gameplay.prepared import first, prepared
from gameplay.statements import insert


@transaction.atomic
def answer_to(item: ExamItem, learner_id: int, purpose: str) -> Answer:
    """Put an item to a learner, in the form that is theirs in that test.

    Raises `ExamItem.DoesNotExist` if the teacher has just taken it out of the test.
    """
    first_form = first(_given_form(item.assignment_id, learner_id))
    begins_with_a = (first_form or _give_form(item.assignment_id, learner_id)) == Form.A
    form = Form.A if begins_with_a == (purpose == Purpose.PRETEST) else Form.B
    if (fresh := first(_locked(item.pk))) is None:  # Its key may have been corrected, too.
        raise ExamItem.DoesNotExist
    answer = ask(learner_id, purpose, fresh.in_form(form), occasion_of(item, purpose))
    insert([ExamAnswer(answer=answer, item=fresh, form=form)], if_new=True)
    return answer


def occasion_of(item: ExamItem, purpose: str) -> str:
    return f"{purpose}:{item.pk}"


@prepared
def _locked(item_id: int) -> QuerySet[ExamItem]:
    return ExamItem.objects.select_for_update().filter(pk=item_id)


@prepared
def _given_form(assignment_id: int, learner_id: int) -> QuerySet[Attendance, str]:
    own = Attendance.objects.filter(assignment=assignment_id, learner=learner_id)
    return own.values_list("first_form", flat=True)


def _give_form(assignment_id: int, learner_id: int) -> str:
    assignment = locked(assignment_id)
    form = (
        _last_form(assignment, learner_id)
        if assignment.activity.is_retest
        else _in_turn(assignment)
    )
    assignment.attendances.filter(learner=learner_id, first_form="").update(first_form=form)
    return first(_given_form(assignment_id, learner_id)) or Form.A


def _in_turn(assignment: Assignment) -> str:
    """As students begin. With one test only, everyone has the same form."""
    given = dict(_forms_given(assignment.pk))
    is_crossed = assignment.has_pretest and assignment.has_posttest
    return Form.B if is_crossed and given.get(Form.B, 0) < given.get(Form.A, 0) else Form.A


def _last_form(later: Assignment, learner_id: int) -> str:
    """As their first form in a later test, it earns them the other. B if they had none."""
    # With no join, which PostgreSQL can plan very badly for rows that it has yet to count.
    sessions = list(Assignment.objects.asking_the_same_as(later).values_list("pk", flat=True))
    items = ExamItem.objects.filter(assignment__in=sessions).only("pk")
    occasions = [occasion_of(item, purpose) for item in items for purpose in TESTS]
    theirs = Answer.objects.given().filter(learner=learner_id, occasion__in=occasions)
    last = theirs.order_by("-answered_at").values_list("pk", "purpose").first()
    if last is None:
        return Form.B
    form = ExamAnswer.objects.filter(answer=last[0]).values_list("form", flat=True).first()
    return form or (Form.A if last[1] == Purpose.PRETEST else Form.B)


@prepared
def _forms_given(assignment_id: int) -> QuerySet[Attendance, Any]:
    everyone = Attendance.objects.filter(assignment=assignment_id).order_by()
    return everyone.values_list("first_form").annotate(Count("pk"))
