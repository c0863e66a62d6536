"""The grid that takes a printed test's marks."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from gameplay.classroom.locking import changing, end
from gameplay.classroom.marks.entries import enter_paper_marks
from gameplay.classroom.marks.gradebook.forms import RightField, WholeNumberField
from gameplay.classroom.marks.rows import Row
from gameplay.classroom.marks.standing import Standing, read_marks
from gameplay.classroom.models import Assignment, Stage, Student
from gameplay.classroom.steps.exam.items import set_items

MOST_QUESTIONS = 200


class PaperMarksForm(forms.Form):
    """`seen` holds what the page showed, so that only what the teacher changed is saved."""

    def __init__(
        self, assignment: Assignment, students: Sequence[Student], data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.assignment, self.students = assignment, students
        self.column = read_marks([assignment], {each.pk for each in students})[assignment]
        self.stored = {
            who: each for who, each in self.column.entered.items() if each.paper_questions
        }
        printed = len(self.column.exams.after.counted) or assignment.test_length
        questions = next((each.paper_questions for each in self.stored.values()), printed)
        self.fields["questions"] = WholeNumberField(
            1, MOST_QUESTIONS, label=_("Questions on the paper"), initial=questions
        )
        for student in students:
            mark = self.stored.get(student.pk)
            self.fields[f"right-{student.pk}"] = forms.CharField(
                required=False,
                initial=_written(mark.paper_right) if mark else None,
                widget=forms.TextInput({"inputmode": "decimal", "enterkeyhint": "next"}),
            )
        self.saved = {name: _written(field.initial) for name, field in self.fields.items()}
        self.shown = QueryDict(data.get("seen", "")).dict() if data else dict(self.saved)
        for name, field in self.fields.items():
            if data and name not in data:  # A student who was added after the page was drawn.
                field.disabled, self.shown[name] = True, self.saved[name]
        self.changes: dict[int, Decimal | None] = {}

    @property
    def seen(self) -> str:
        return urlencode({name: value for name, value in self.shown.items() if value})

    @property
    def rows(self) -> list[tuple[Student, Standing, forms.BoundField]]:
        return [
            (each, self.column.standing(Row(each.learner, each)), self[f"right-{each.pk}"])
            for each in self.students
        ]

    @property
    def stale(self) -> list[Student]:
        """Those whose papers were marked before the key or the questions changed."""
        return [
            s for s in self.students if s.pk in self.stored and self.stored[s.pk].is_paper_stale
        ]

    @property
    def is_all_in(self) -> bool:
        """Whether it was held in class on paper, and has ended."""
        session = self.assignment
        on_screens = session.ended_from != Stage.LOBBY and self.column.exams.after.papers
        return session.is_live and session.is_finished and bool(self.stored) and not on_screens

    def clean(self) -> dict[str, Any]:
        if "questions" in self.cleaned_data:
            self._merge("questions", self.cleaned_data["questions"])
        if "questions" not in self.cleaned_data:
            return self.cleaned_data
        questions = self.cleaned_data["questions"]
        for student in self.students:
            self._clean_mark(student, questions)
        others = self.stored.keys() - {student.pk for student in self.students}
        if (best := max((self.stored[k].paper_right or 0 for k in others), default=0)) > questions:
            message = _("A student who is not on this page has %(right)s right.")
            self.add_error("questions", message % {"right": _written(best)})
        return self.cleaned_data

    def _clean_mark(self, student: Student, questions: int) -> None:
        name = f"right-{student.pk}"
        if name in self.errors:
            return
        field = RightField(questions)
        try:
            is_changed = self._merge(name, field.to_python(self.cleaned_data[name]))
            right = field.clean(self.cleaned_data.get(name))
        except forms.ValidationError as error:
            self.add_error(name, error)
        else:
            if is_changed:
                self.changes[student.pk] = right

    def _merge(self, name: str, typed: Decimal | int | None) -> bool:
        """Whether this page changes it. A box that was left alone takes what is saved now."""
        shown, saved = self.shown.get(name, ""), self.saved[name]
        if _written(typed) in (shown, saved):
            self.cleaned_data[name] = self.fields[name].initial
            return False
        if shown != saved:
            message = _(
                "Meanwhile this was saved elsewhere as %(saved)s. Save again to replace it."
            )
            self.add_error(name, message % {"saved": saved or "–"})
            self.shown[name] = saved
        return True


def take_marks(
    assignment: Assignment, students: Sequence[Student], data: QueryDict, button: str
) -> PaperMarksForm:
    """Checks and saves under one lock: all of them, or none if the form has errors."""
    with changing(assignment) as fresh:
        form = PaperMarksForm(fresh, students, data)
        if form.is_valid():
            set_items(fresh)  # From now on the test is fixed, and can be asked again.
            enter_paper_marks(fresh, form.changes, form.cleaned_data["questions"])
            if button == "checked":
                fresh.entered_marks.filter(learner__in=[each.pk for each in students]).update(
                    is_paper_stale=False
                )
            elif button == "all_in" and fresh.is_live:
                end(fresh)
    return form


def _written(number: Decimal | int | str | None) -> str:
    return "" if number is None else f"{float(number):g}"
