"""The sessions that were set from one saved test, side by side."""

from dataclasses import dataclass

from gameplay.classroom.marks.papers import Exam
from gameplay.classroom.marks.results import ClassFigures, read_results
from gameplay.classroom.marks.shares import Share, pooled
from gameplay.classroom.models import Assignment, SavedTest, User
from lifecycle.questions.papers import Pair
from lifecycle.questions.question import identity, lineage


@dataclass(frozen=True)
class Cell:
    """One question in one session. Empty where it was not asked, or was left out."""

    before: Share
    after: Share


@dataclass(frozen=True)
class Column:
    session: Assignment
    figures: ClassFigures
    cells: list[Cell]
    differs: bool
    """Whether its marks count other questions than the saved test's, or by another key."""


@dataclass(frozen=True)
class Comparison:
    columns: list[Column]
    questions: list[tuple[Pair, list[Cell]]]

    @property
    def has_marks(self) -> bool:
        return any(column.figures.before or column.figures.after for column in self.columns)


def compare(saved: SavedTest, teacher: User) -> Comparison:
    """Sharing a test shares no class: each teacher sees only the sessions that they teach."""
    taught = saved.assignments.taught_by(teacher).select_related("school_class")
    sessions, pairs = list(taught.order_by("school_class__name", "pk")), saved.pairs
    columns = []
    for session, results in read_results(sessions).items():
        exams = results.exams
        cells = [Cell(_right(exams.before, pair), _right(exams.after, pair)) for pair in pairs]
        differs = _marked_by([item.pair for item in exams.after.counted]) != _marked_by(pairs)
        columns.append(Column(session, results.figures, cells, differs))
    by_question = [
        (pair, [column.cells[place] for column in columns]) for place, pair in enumerate(pairs)
    ]
    return Comparison(columns, by_question)


def _right(exam: Exam, pair: Pair) -> Share:
    wanted = [lineage(question) for question in pair]
    same = [
        item
        for item in exam.counted
        if item.before_json["fact"] == pair[0].fact and list(map(lineage, item.pair)) == wanted
    ]
    return pooled(paper.score(same) for paper in exam.marked.values())


def _marked_by(pairs: list[Pair]) -> set[tuple[str, str]]:
    return {(identity(each), each.key) for pair in pairs for each in pair}
