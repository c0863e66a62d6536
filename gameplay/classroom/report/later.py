"""Before, after and later: of the same students, on the same questions."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from gameplay.classroom.marks.papers import Exam, Exams, read_exams
from gameplay.classroom.marks.progress import Average
from gameplay.classroom.marks.rows import counted_rows_of
from gameplay.classroom.marks.shares import pooled
from gameplay.classroom.models import Assignment, ExamItem
from lifecycle.questions.question import identity


@dataclass(frozen=True)
class Bar:
    kind: str
    """Before, after or later."""
    name: str
    average: Average


@dataclass(frozen=True)
class Comparison:
    earlier: Assignment
    later: Assignment
    bars: list[Bar]
    """Empty until somebody has taken every test."""
    listed: int
    questions: int
    guessing: int
    is_crossed: bool
    """Whether both forms were in use each time, so that an easier one moves no average."""
    others: Average | None
    """In the last test of the earlier session, those who are in no bar."""

    @property
    def students(self) -> int:
        return self.bars[0].average.students if self.bars else 0

    @property
    def changes(self) -> list[tuple[Bar, int]]:
        """From each earlier test to the later one, the nearest first."""
        *earlier, later = self.bars
        percent = later.average.right.percent
        return [(bar, percent - bar.average.right.percent) for bar in reversed(earlier)]


def comparisons(assignment: Assignment) -> list[Comparison]:
    """A later test has one, and the session that it asks again has one for each such test."""
    earlier = assignment.asks_again or assignment
    laters = [assignment] if assignment.asks_again else list(earlier.later_tests.order_by("pk"))
    if not laters:
        return []
    rows = counted_rows_of([earlier, *laters])
    exams = read_exams([earlier, *laters], rows[earlier])
    return [
        _compare(earlier, later, exams, rows[earlier].keys() & rows[later].keys())
        for later in laters
    ]


def _compare(
    earlier: Assignment, later: Assignment, exams: dict[Assignment, Exams], listed: set[int]
) -> Comparison:
    first, again = exams[earlier], exams[later].after
    shared = set(map(_key, first.after.counted)) & set(map(_key, again.counted))
    held = {"before": first.before, "after": first.after}
    tests = {kind: _only(exam, shared) for kind, exam in held.items() if exam.marked}
    last = next(reversed(tests.values()), None)
    tests["later"] = _only(again, shared)
    took_all = listed.intersection(*(exam.marked for exam in tests.values())) if last else set()
    averages = {kind: _average(exam, took_all) for kind, exam in tests.items()}
    return Comparison(
        earlier,
        later,
        bars=[Bar(kind, tests[kind].name, each) for kind, each in averages.items() if each],
        listed=len(listed),
        questions=len(shared),
        guessing=tests["later"].guessing,
        is_crossed=len({again.paper(learner).form for learner in took_all}) > 1,
        others=_average(last, (listed & last.marked.keys()) - took_all) if last else None,
    )


def _key(item: ExamItem) -> tuple[int, str]:
    return item.position, identity(item.pair[0])


def _only(exam: Exam, shared: set[tuple[int, str]]) -> Exam:
    """As if it had had no other questions."""
    items = [item for item in exam.counted if _key(item) in shared]
    papers = {learner: replace(paper, items=items) for learner, paper in exam.papers.items()}
    return replace(exam, items=items, papers=papers)


def _average(exam: Exam, learners: Iterable[int]) -> Average | None:
    shares = [exam.paper(learner).score(exam.items) for learner in learners]
    return Average(pooled(shares), len(shares)) if shares else None
