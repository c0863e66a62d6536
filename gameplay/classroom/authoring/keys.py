"""Correcting a wrong key, in every copy of its question, and marking again."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from django.db import transaction

from gameplay.classroom.authoring.own_questions import own_question
from gameplay.classroom.models import Assignment, ExamAnswer, ExamItem, SavedTest, User
from gameplay.learning.models import Answer
from gameplay.learning.schedule import reschedule
from gameplay.tables.push.hub import publish
from lifecycle.questions.papers import Pair
from lifecycle.questions.question import Question, identity, typed
from lifecycle.questions.wording import literal


@dataclass(frozen=True)
class Correction:
    answers: int
    """How many answers went from wrong to right, or from right to wrong."""
    sessions: int
    colleagues: int
    """Sessions that were set from the same saved test, and are not this teacher's to change."""


def with_key(question: Question, answer: Sequence[str], explanation: str) -> Question:
    """A new key drops the mistakes and reasons of the options, which rested on the old key."""
    if question.is_right(answer):
        return replace(question, explanation=literal(explanation))
    options = [replace(tile, mistake=None, reason=None) for tile in question.options]
    if not question.cycle:
        keys, texts = [tile.key for tile in options], [typed(tile.text) for tile in options]
        right = [keys.index(key) for key in answer]
        remade = own_question(typed(question.prompt), question.kind, texts, right, explanation)
        options = [
            replace(tile, mistake=new.mistake)
            for tile, new in zip(options, remade.options, strict=True)
        ]
    return replace(
        question, options=tuple(options), answer=tuple(answer), explanation=literal(explanation)
    )


@transaction.atomic
def correct(teacher: User, assignment: Assignment, questions: Sequence[Question]) -> Correction:
    """Replaces every copy of these questions, and marks the answers to them again."""
    corrected = {identity(question): question for question in questions}

    def mended(pair: Pair) -> Pair:
        a, b = (corrected.get(identity(question), question) for question in pair)
        return a, b

    saved_id = (assignment.asks_again or assignment).saved_test_id or 0
    for saved in SavedTest.objects.open_to(teacher).select_for_update().filter(pk=saved_id):
        saved.store(map(mended, saved.pairs))
    siblings = Assignment.objects.filter(saved_test=saved_id)
    own = {assignment.pk, assignment.asks_again_id or assignment.pk}
    own.update(siblings.taught_by(teacher).values_list("pk", flat=True))
    own.update(Assignment.objects.filter(asks_again__in=own).values_list("pk", flat=True))
    sessions = list(Assignment.objects.select_for_update().filter(pk__in=own))
    items = [
        item
        for item in ExamItem.objects.select_for_update().filter(assignment__in=sessions)
        if any(identity(question) in corrected for question in item.pair)
    ]
    for item in items:
        item.store(mended(item.pair))
    for session in sessions:
        publish(session.staff_topic)
    return Correction(
        answers=_mark_again(items, corrected),
        sessions=len({item.assignment_id for item in items}),
        colleagues=siblings.exclude(pk__in=own).count(),
    )


def _mark_again(items: list[ExamItem], corrected: dict[str, Question]) -> int:
    """Each student's copy keeps its order of options, since an open page posts their positions."""
    links = ExamAnswer.objects.filter(item__in=items).values("answer")
    reschedule(Answer.objects.filter(pk__in=links))
    answers, changed = [], 0
    for answer in Answer.objects.select_for_update().filter(pk__in=links):
        if question := corrected.get(identity(answer.question)):
            options = question.tiles([tile.key for tile in answer.question.options])
            is_right = answer.answered_at is not None and question.is_right(answer.chosen)
            changed += is_right != answer.is_right
            answer.question_json = replace(question, options=tuple(options)).to_json()
            answer.is_right = is_right
            answers.append(answer)
    Answer.objects.bulk_update(answers, ["question_json", "is_right"], batch_size=100)
    return changed
