"""A whole class's standings in a session, and its one figure for each test."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from statistics import mean

from gameplay.classroom.marks.papers import Exams
from gameplay.classroom.marks.rows import Row, class_rows_of
from gameplay.classroom.marks.shares import nearest
from gameplay.classroom.marks.standing import Marks, Standing, read_marks
from gameplay.classroom.models import Assignment


@dataclass(frozen=True)
class Average:
    exact: Fraction
    students: int

    @property
    def percent(self) -> int:
        return nearest(self.exact)


def average(figures: Iterable[Fraction | None]) -> Average | None:
    """Of those who have one."""
    known = [each for each in figures if each is not None]
    return Average(mean(known), len(known)) if known else None


@dataclass(frozen=True)
class ClassFigures:
    before: Average | None
    after: Average | None
    gain: Average | None
    """Of those who have a mark in both tests."""


@dataclass(frozen=True)
class Results:
    marks: Marks
    students: list[Standing]
    uncounted: list[Standing]
    """Those who have left the class, or were removed and have had nothing entered."""

    @property
    def rows(self) -> list[Row]:
        return [each.row for each in self.students]

    @cached_property
    def exams(self) -> Exams:
        """What the counted students answered on a screen, for figures about the questions."""
        present = [each.row.learner.pk for each in self.students if not each.is_removed]
        return self.marks.exams.of_only(present)

    @cached_property
    def figures(self) -> ClassFigures:
        return ClassFigures(
            before=average(each.final_before for each in self.students),
            after=average(each.final_mark for each in self.students),
            gain=average(each.gain for each in self.students),
        )


def results_of(assignment: Assignment) -> Results:
    return read_results([assignment])[assignment]


def read_results(assignments: Sequence[Assignment]) -> dict[Assignment, Results]:
    """In the same few queries, for any number of sessions."""
    rows = class_rows_of(assignments)
    everyone = {learner for own in rows.values() for learner in own}
    results = {}
    for session, marks in read_marks(assignments, everyone, with_questions=True).items():
        found = results[session] = Results(marks, [], [])
        for learner, row in rows[session].items():
            is_counted = row.is_counted or (learner in marks.entered and not row.has_left)
            (found.students if is_counted else found.uncounted).append(marks.standing(row))
    return results
