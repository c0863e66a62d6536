"""Did it stick? From each test of a session to its later test, student by student."""

from dataclasses import dataclass
from fractions import Fraction

from gameplay.classroom.marks.papers import Exam
from gameplay.classroom.marks.results import Average, Results, average, read_results
from gameplay.classroom.models import Assignment, ExamItem, Source
from lifecycle.questions.question import identity

Key = tuple[int, str]
Scores = dict[int, Fraction]
"""By learner, out of 100."""


@dataclass(frozen=True)
class Comparison:
    earlier: Results
    later: Results
    changes: list[tuple[str, Average]]
    """From each earlier test, by name, the nearest first. Each is of those who finished both."""
    questions: int
    """How many count in both sessions. Papers from a screen are compared on these alone."""
    is_crossed: bool
    """Whether both forms were in use, so that an easier one moves no average."""


def comparisons(assignment: Assignment) -> list[Comparison]:
    """A later test has one, and the session that it asks again has one for each such test."""
    earlier = assignment.asks_again or assignment
    laters = [assignment] if assignment.asks_again else list(earlier.later_tests.order_by("pk"))
    results = read_results([earlier, *laters]) if laters else {}
    return [_compare(results[earlier], results[later]) for later in laters]


def _compare(earlier: Results, later: Results) -> Comparison:
    first, again = earlier.exams, later.exams.after
    shared = set(map(_key, first.after.counted)) & set(map(_key, again.counted))
    now = _marks(later, shared)
    tests = {
        first.after.name: _marks(earlier, shared),
        first.before.name: _scores(first.before, shared),
    }
    changes = {
        name: average(now[who] - then[who] for who in now.keys() & then.keys())
        for name, then in tests.items()
    }
    return Comparison(
        earlier,
        later,
        changes=[(name, change) for name, change in changes.items() if change],
        questions=len(shared),
        is_crossed=len({again.paper(who).form for who in now}) > 1,
    )


def _key(item: ExamItem) -> Key:
    return item.position, identity(item.pair[0])


def _scores(exam: Exam, shared: set[Key]) -> Scores:
    """Of finished papers only: a student who is one question in has not forgotten the rest."""
    items = [item for item in exam.counted if _key(item) in shared]
    finished = {who: paper for who, paper in exam.papers.items() if paper.is_finished}
    return {who: paper.score(items).exact for who, paper in finished.items() if items}


def _marks(results: Results, shared: set[Key]) -> Scores:
    """The marks that count. One that was entered cannot be narrowed to some questions."""
    on_screen = _scores(results.exams.after, shared)
    marks = {
        each.row.learner.pk: on_screen.get(each.row.learner.pk)
        if each.source == Source.SCREEN
        else each.mark
        for each in results.students
    }
    return {who: mark for who, mark in marks.items() if mark is not None}
