"""Before and after, for each student and for the class."""

from collections.abc import Iterable
from dataclasses import dataclass

from gameplay.classroom.marks.papers import Exams, Mark
from gameplay.classroom.marks.rows import Row
from gameplay.classroom.marks.shares import Share, pooled


@dataclass(frozen=True)
class Progress:
    """One student's two marks. A test that they missed has none."""

    row: Row
    before: Mark | None
    after: Mark | None

    @property
    def change(self) -> int | None:
        if self.before is None or self.after is None:
            return None
        return self.after.right.percent - self.before.right.percent


@dataclass(frozen=True)
class Average:
    right: Share
    students: int


@dataclass(frozen=True)
class ClassFigures:
    """`before` and `after` are of the same students whenever any took both tests."""

    before: Average | None
    after: Average | None
    is_paired: bool
    all_before: Average | None
    all_after: Average | None

    @property
    def change(self) -> int | None:
        if not (self.is_paired and self.before and self.after):
            return None
        return self.after.right.percent - self.before.right.percent

    @property
    def leaves_some_out(self) -> bool:
        return (self.before, self.after) != (self.all_before, self.all_after)


def progress_of(exams: Exams, rows: Iterable[Row]) -> list[Progress]:
    return [
        Progress(
            row, exams.before.paper(row.learner.pk).mark, exams.after.paper(row.learner.pk).mark
        )
        for row in rows
    ]


def class_figures(students: list[Progress]) -> ClassFigures:
    paired = [student for student in students if student.before and student.after]
    return ClassFigures(
        before=_average(student.before for student in paired or students),
        after=_average(student.after for student in paired or students),
        is_paired=bool(paired),
        all_before=_average(student.before for student in students),
        all_after=_average(student.after for student in students),
    )


def _average(marks: Iterable[Mark | None]) -> Average | None:
    shares = [mark.right for mark in marks if mark]
    return Average(pooled(shares), len(shares)) if shares else None
