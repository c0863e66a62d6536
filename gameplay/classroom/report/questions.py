"""How the class answered each question."""

from collections import Counter
from dataclasses import dataclass

from gameplay.classroom.exams.papers import Exam, Exams
from gameplay.classroom.exams.shares import Share
from gameplay.classroom.models import ExamItem
from lifecycle.questions.question import Question, Tile

LISTED = 5  # Hosts can be put in dozens of wrong orders.


@dataclass(frozen=True)
class Tally:
    """One item, as it was asked in one of the tests."""

    exam: Exam
    question: Question
    right: Share
    """Out of everyone with a mark or, if the item is left out, who began the test."""
    wrong: list[tuple[list[Tile], int]]
    rarer: int
    unanswered: int


def tallies(exams: Exams) -> list[tuple[ExamItem, list[Tally]]]:
    return [(item, [_tally(exam, item) for exam in exams.held]) for item in exams.after.items]


def _tally(exam: Exam, item: ExamItem) -> Tally:
    question, replies = item.question(exam.purpose), exam.replies_to(item).values()
    wrong = Counter(sorted(reply.chosen for reply in replies if not reply.is_right))
    commonest = wrong.most_common(LISTED)
    sitters = len(exam.papers if item.is_left_out else exam.marked)
    return Tally(
        exam=exam,
        question=question,
        right=Share(len(replies) - wrong.total(), sitters),
        wrong=[(question.tiles(chosen), count) for chosen, count in commonest],
        rarer=wrong.total() - sum(count for _chosen, count in commonest),
        unanswered=sitters - len(replies),
    )
