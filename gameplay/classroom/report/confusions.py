"""The mistakes that most students made, in words."""

from collections import defaultdict
from dataclasses import dataclass

from gameplay.classroom.exams.papers import Exam, Reply
from gameplay.classroom.exams.shares import Share
from lifecycle.models import Cycle
from lifecycle.questions.question import Question, Tile, said

Mistake = tuple[str, str]
"""The key of the cycle that it is about, and its words."""


@dataclass(frozen=True)
class Confusion:
    students: Share
    """Out of those who answered a question in which it could be made."""
    words: str
    cycle: Cycle | None
    """None if it no longer has a page to show."""


def confusions(exam: Exam, most: int) -> list[Confusion]:
    cycles = Cycle.objects.public().in_bulk(field_name="key")
    made: dict[Mistake, set[int]] = defaultdict(set)
    asked: dict[Mistake, set[int]] = defaultdict(set)
    for question, replies in (each for item in exam.counted for each in exam.asked(item)):
        for mistake, learners in _mistakes(question, replies).items():
            made[mistake].update(learners)
        for mistake in filter(None, (_meaning(question, tile) for tile in question.options)):
            asked[mistake].update(replies)
    commonest = sorted(made, key=lambda key: (-len(made[key]), len(asked[key]), key))[:most]
    return [
        Confusion(Share(len(made[key]), len(asked[key])), key[1], cycles.get(key[0]))
        for key in commonest
    ]


def _mistakes(question: Question, replies: dict[int, Reply]) -> dict[Mistake, set[int]]:
    """Who made each mistake in one question."""
    made: dict[Mistake, set[int]] = defaultdict(set)
    for learner, reply in replies.items():
        for tile in question.wrong_tiles(reply.chosen):
            if mistake := _meaning(question, tile):
                made[mistake].add(learner)
    if made and question.slots:  # Two hosts swapped are one confusion, not two.
        commonest = max(sorted(made), key=lambda mistake: len(made[mistake]))
        return {commonest: made[commonest]}
    return made


def _meaning(question: Question, tile: Tile) -> Mistake | None:
    """Where the options are parasites, choosing one is a mistake about that one's cycle."""
    cycle = tile.key if question.answer == (question.cycle,) else question.cycle
    return (cycle, said(tile.mistake)) if tile.mistake else None
