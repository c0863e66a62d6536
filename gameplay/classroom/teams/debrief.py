"""What the teams missed. It never says which team."""

from collections import defaultdict
from typing import NamedTuple

from gameplay.classroom.models import Assignment
from gameplay.learning.models import Answer
from lifecycle.models import Cycle
from lifecycle.questions.question import Question


class Miss(NamedTuple):
    question: Question
    reasons: list[str]
    times: int
    cycle: Cycle | None
    """None if its lesson has since been withdrawn."""


def answers_of(assignment: Assignment) -> list[Answer]:
    return list(Answer.objects.given().filter(learner__attendances__assignment=assignment))


def misses(answers: list[Answer]) -> list[Miss]:
    """One for each fact, the most missed first."""
    by_fact = defaultdict(list)
    for answer in answers:
        if not answer.is_right:
            by_fact[answer.fact].append(answer)
    cycles = {cycle.key: cycle for cycle in Cycle.objects.public()}
    return [
        Miss(first.question, first.reasons, 1 + len(more), cycles.get(first.cycle))
        for first, *more in sorted(by_fact.values(), key=len, reverse=True)
    ]
