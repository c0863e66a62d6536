"""Storing what a teacher enters."""

from collections.abc import Mapping

from django.db import transaction

from gameplay.classroom.models import Assignment, EnteredMark


def lock_marks(assignment: Assignment) -> None:
    """Inside a transaction, wait for whoever else is entering this session's marks."""
    list(Assignment.objects.select_for_update().filter(pk=assignment.pk).values("pk"))


@transaction.atomic
def enter(assignment: Assignment, learner: int, **fields: object) -> None:
    """Set or clear `corrected` or `is_excused`."""
    lock_marks(assignment)
    assignment.entered_marks.update_or_create(learner_id=learner, defaults=fields)
    EnteredMark.objects.filter(assignment=assignment).blank().delete()


@transaction.atomic
def enter_paper_marks(
    assignment: Assignment, right: Mapping[int, int | None], questions: int
) -> None:
    """By learner. None takes a mark away, and those who are not named keep theirs."""
    lock_marks(assignment)
    EnteredMark.objects.bulk_create(
        [EnteredMark(assignment=assignment, learner_id=k, paper_right=n) for k, n in right.items()],
        update_conflicts=True,
        unique_fields=["assignment", "learner"],
        update_fields=["paper_right", "paper_questions"],
    )
    marks = EnteredMark.objects.filter(assignment=assignment)
    marks.on_paper().update(paper_questions=questions)
    marks.blank().delete()
