"""Setting an assignment's pre-test and post-test."""

from random import Random

from django.db import transaction

from gameplay.classroom.models import Assignment, ExamItem
from lifecycle.questions.bank import Bank
from lifecycle.questions.papers import make_test


def set_items(assignment: Assignment) -> list[ExamItem]:
    """The test, made when it is first needed. Later edits of the content leave it alone."""
    if items := list(assignment.items.all()):
        return items
    bank = Bank(assignment.cycles.values_list("key", flat=True))
    pairs = make_test(bank, assignment.test_length, Random())
    with transaction.atomic():
        Assignment.objects.select_for_update().get(pk=assignment.pk)
        if not assignment.items.exists():
            for position, (a, b) in enumerate(pairs):
                assignment.items.create(
                    position=position, before_json=a.to_json(), after_json=b.to_json()
                )
    return list(assignment.items.all())
