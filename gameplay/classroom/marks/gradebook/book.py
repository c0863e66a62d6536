"""Students by sessions: which mark stands in each cell, and what they add up to."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from math import floor
from statistics import mean

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.classroom.marks.papers import Exams, Mark, read_papers
from gameplay.classroom.marks.shares import Share
from gameplay.classroom.models import (
    Assignment,
    Attendance,
    EnteredMark,
    ExamItem,
    SchoolClass,
    Stage,
    Student,
)


@dataclass(frozen=True)
class Column:
    assignment: Assignment
    exams: Exams
    entered: dict[int, EnteredMark]
    people: dict[int, Attendance]
    now: datetime

    @property
    def title(self) -> str:
        """An untitled live session goes by its class's name, which says nothing here."""
        session = self.assignment
        if session.is_live and not session.activity.is_retest:
            return session.title or _("Live, in class")
        return session.heading

    @property
    def has_marks(self) -> bool:
        return self.exams.after.is_set or bool(self.entered)

    @cached_property
    def has_paper_marks(self) -> bool:
        return any(each.paper_right is not None for each in self.entered.values())

    @cached_property
    def was_held(self) -> bool:
        """Nobody can miss a test that has no questions left, or that the lesson never reached."""
        after = self.exams.after
        if after.items and not after.counted:
            return self.has_paper_marks
        return not self.assignment.is_live or bool(after.papers) or self.has_paper_marks

    def is_over_for(self, person: Attendance | None) -> bool:
        session = self.assignment
        if session.is_live:
            # A test sat only on paper is never conducted, so nothing else would end it.
            is_on_paper = session.stage == Stage.LOBBY and self.has_paper_marks
            return session.stage == Stage.ENDED or is_on_paper
        last = session.deadline_with(person.extended_to if person else None)
        return last is not None and last <= self.now

    def cell(self, learner: int) -> "Cell":
        person = self.people.get(learner)
        is_removed = person is not None and person.is_removed
        return Cell(
            self,
            before=None if is_removed else self.exams.before.paper(learner).mark,
            on_screen=None if is_removed else self.exams.after.paper(learner).mark,
            entered=self.entered.get(learner) or EnteredMark(),
            is_over=self.is_over_for(person),
        )


@dataclass(frozen=True)
class Cell:
    column: Column
    before: Mark | None
    on_screen: Mark | None
    entered: EnteredMark
    is_over: bool

    @property
    def on_paper(self) -> Share:
        return Share(self.entered.paper_right or 0, self.entered.paper_questions or 0)

    @property
    def is_corrected(self) -> bool:
        return self.entered.corrected is not None

    @property
    def is_excused(self) -> bool:
        return self.entered.is_excused

    @property
    def is_unfinished(self) -> bool:
        is_covered = self.is_corrected or self.on_paper or self.is_excused
        return not is_covered and self.on_screen is not None and self.on_screen.is_unfinished

    @property
    def earned(self) -> Fraction | None:
        """Out of 100, before any correction."""
        share = self.on_paper or (self.on_screen.right if self.on_screen else None)
        return Fraction(100 * share.part, share.whole) if share else None

    @cached_property
    def mark(self) -> Fraction | None:
        """Out of 100."""
        if self.is_excused:
            return None
        corrected = self.entered.corrected
        return self.earned if corrected is None else Fraction(corrected)

    @cached_property
    def is_missing(self) -> bool:
        is_due = self.is_over and self.column.was_held
        return is_due and self.mark is None and not self.is_excused

    @property
    def counts(self) -> bool:
        if self.mark is None:
            return self.is_missing
        return self.is_over or not self.is_unfinished

    @cached_property
    def state(self) -> str:
        """What there is to say besides the mark, or in its place."""
        return next((state for state, applies in self._states.items() if applies), "")

    @property
    def remark(self) -> str:
        return {
            "excused": _("excused"),
            "corrected": _("corrected"),
            "paper": _("on paper"),
            "unfinished": _("unfinished"),
            "missing": _("missing"),
            "waiting": _("not yet"),
            "unheld": _("no test"),
        }.get(self.state, "")

    @property
    def _states(self) -> dict[str, object]:
        return {
            "excused": self.is_excused,
            "corrected": self.is_corrected,
            "paper": self.on_paper,
            "unfinished": self.is_unfinished,
            "missing": self.is_missing,
            "waiting": self.mark is None and not self.is_over,
            "unheld": self.mark is None,
        }


@dataclass(frozen=True)
class Line:
    student: Student
    cells: list[Cell]
    full_marks: int

    @cached_property
    def total(self) -> Fraction | None:
        """None for a student with no mark that counts: that is not a zero."""
        counted = [
            (cell.mark, weight)
            for cell in self.cells
            if (weight := cell.column.assignment.weight) and cell.counts
        ]
        earned = [mark * weight for mark, weight in counted if mark is not None]
        possible = 100 * sum(weight for _mark, weight in counted)
        return Fraction(self.full_marks * sum(earned), possible) if earned else None

    @property
    def missing(self) -> int:
        return sum(cell.is_missing for cell in self.cells)


@dataclass(frozen=True)
class Book:
    school_class: SchoolClass
    columns: list[Column]
    lines: list[Line]

    @property
    def averages(self) -> list[Fraction | None]:
        """Of the totals, then of each session, among those who have one."""
        rows = ([line.total, *(cell.mark for cell in line.cells)] for line in self.lines)
        known = ([each for each in marks if each is not None] for marks in zip(*rows, strict=True))
        return [mean(marks) if marks else None for marks in known]


def rounded(mark: Fraction | None) -> float | None:
    """To two places. Halves go up, as on a calculator."""
    return None if mark is None else floor(100 * mark + Fraction(1, 2)) / 100


def book_of(school_class: SchoolClass) -> Book:
    return books_of([school_class])[0]


def books_of(classes: Sequence[SchoolClass]) -> list[Book]:
    """In six queries, however many classes, students and sessions there are."""
    students = list(Student.objects.listed().filter(school_class__in=classes))
    sessions = Assignment.objects.marked().filter(school_class__in=classes)
    columns = columns_of(sessions.order_by("opens_at", "pk"), students)
    books = []
    for each in classes:
        own = [c for c in columns if c.assignment.school_class_id == each.pk and c.has_marks]
        lines = [
            Line(student, [column.cell(student.pk) for column in own], each.full_marks)
            for student in students
            if student.school_class_id == each.pk
        ]
        books.append(Book(each, own, lines))
    return books


def columns_of(assignments: Iterable[Assignment], students: Sequence[Student]) -> list[Column]:
    sessions = list(assignments)
    items = ExamItem.objects.filter(assignment__in=sessions).defer("before_json", "after_json")
    exams = read_papers(sessions, [student.pk for student in students], items)
    entered: dict[int, dict[int, EnteredMark]] = defaultdict(dict)
    for mark in EnteredMark.objects.filter(assignment__in=sessions):
        entered[mark.assignment_id][mark.learner_id] = mark
    people: dict[int, dict[int, Attendance]] = defaultdict(dict)
    for person in Attendance.objects.filter(assignment__in=sessions):
        people[person.assignment_id][person.learner_id] = person
    now = timezone.now()
    return [Column(each, exams[each], entered[each.pk], people[each.pk], now) for each in sessions]
