"""Half a class takes form A before and form B after, and half the reverse.

If one form happens to be the easier, that then adds nothing to the class's change.
"""

from django.db import transaction

from gameplay.classroom.models import Assignment, ExamAnswer, ExamItem, Form
from gameplay.learning.asking import ask
from gameplay.learning.models import Answer, Purpose


@transaction.atomic
def answer_to(item: ExamItem, learner_id: int, purpose: str) -> Answer:
    """Put an item to a learner, in the form that is theirs in that test.

    Raises `ExamItem.DoesNotExist` if the teacher has just taken it out of the test.
    """
    begins_with_a = _first_form(item.assignment, learner_id) == Form.A
    form = Form.A if begins_with_a == (purpose == Purpose.PRETEST) else Form.B
    item = ExamItem.objects.select_for_update().get(pk=item.pk)  # Its key may have been corrected.
    answer = ask(learner_id, purpose, item.in_form(form), occasion=f"{purpose}:{item.pk}")
    ExamAnswer.objects.get_or_create(answer=answer, item=item, defaults={"form": form})
    return answer


def _first_form(assignment: Assignment, learner_id: int) -> str:
    """Given out in turn, as students begin. With one test only, everyone has the same form."""
    own = assignment.attendances.filter(learner=learner_id)
    if form := own.values_list("first_form", flat=True).first():
        return form
    Assignment.objects.select_for_update().get(pk=assignment.pk)
    given = list(assignment.attendances.values_list("first_form", flat=True))
    is_crossed = assignment.has_pretest and assignment.has_posttest
    form = Form.B if is_crossed and given.count(Form.B) < given.count(Form.A) else Form.A
    own.filter(first_form="").update(first_form=form)
    return own.values_list("first_form", flat=True).first() or Form.A
