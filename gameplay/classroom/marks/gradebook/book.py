"""Students by sessions, and what each student's standings add up to."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from gameplay.classroom.marks.results import average
from gameplay.classroom.marks.rows import Row
from gameplay.classroom.marks.standing import Marks, Standing, read_marks
from gameplay.classroom.models import Assignment, SchoolClass, Student


@dataclass(frozen=True)
class Line:
    student: Student
    cells: list[Standing]
    full_marks: int

    @cached_property
    def total(self) -> Fraction | None:
        """None until a session counts for them."""
        counted = [(cell.mark or 0, cell.marks.assignment.weight) for cell in self._weighed]
        earned = sum(mark * weight for mark, weight in counted)
        possible = 100 * sum(weight for _mark, weight in counted)
        return Fraction(self.full_marks * earned, possible) if possible else None

    @property
    def missing(self) -> int:
        return sum(cell.is_missing for cell in self._weighed)

    @cached_property
    def _weighed(self) -> list[Standing]:
        return [cell for cell in self.cells if cell.marks.assignment.weight and cell.counts]


@dataclass(frozen=True)
class Book:
    school_class: SchoolClass
    columns: list[Marks]
    lines: list[Line]

    @property
    def averages(self) -> list[Fraction | None]:
        """Of the totals, then of each session, among those who have one."""
        rows = ([line.total, *(cell.final_mark for cell in line.cells)] for line in self.lines)
        return [each.exact if each else None for each in map(average, zip(*rows, strict=True))]


def book_of(school_class: SchoolClass, students: Sequence[Student] | None = None) -> Book:
    """Of its whole list, unless it is given `students`, who may have left."""
    return books_of([school_class], students)[0]


def books_of(
    classes: Sequence[SchoolClass], students: Sequence[Student] | None = None
) -> list[Book]:
    """In eight queries, however many classes, students and sessions there are."""
    listed = students or list(Student.objects.listed().filter(school_class__in=classes))
    sessions = Assignment.objects.marked().filter(school_class__in=classes)
    # Whether a test was held is told from anyone's paper, even that of a student who has left.
    everyone = Student.objects.filter(school_class__in=classes).values_list("pk", flat=True)
    columns = read_marks(list(sessions.order_by("opens_at", "pk")), set(everyone)).values()
    books = []
    for each in classes:
        own = [c for c in columns if c.assignment.school_class_id == each.pk and c.has_marks]
        rows = [(s, Row(s.learner, s)) for s in listed if s.school_class_id == each.pk]
        lines = [
            Line(student, [column.standing(row) for column in own], each.full_marks)
            for student, row in rows
        ]
        books.append(Book(each, own, lines))
    return books
