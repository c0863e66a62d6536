"""Weights, and one student's corrected mark."""

from decimal import Decimal
from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.classroom.marks.gradebook.book import Book
from gameplay.classroom.marks.standing import Marks
from gameplay.classroom.models import Assignment, SchoolClass

MOST_WEIGHT, MOST_FULL_MARKS = 100, 1000


class WholeNumberField(forms.IntegerField):
    """A text box, because browsers refuse Thai digits in a number box."""

    def __init__(self, least: int, most: int, **options: Any) -> None:
        advice = _("Enter a whole number from %(least)s to %(most)s.")
        advice %= {"least": least, "most": most}
        super().__init__(
            min_value=least,
            max_value=most,
            widget=forms.TextInput({"inputmode": "numeric"}),
            error_messages=dict.fromkeys(["required", "invalid", "min_value", "max_value"], advice),
            **options,
        )


class WeightsForm(forms.Form):
    """It sends back what it showed, so that an older tab saves only what was changed in it."""

    def __init__(self, book: Book, data: QueryDict | None) -> None:
        super().__init__(data)
        self.book = book
        self.fields["full_marks"] = WholeNumberField(
            1,
            MOST_FULL_MARKS,
            label=_("The total is out of"),
            initial=book.school_class.full_marks,
            show_hidden_initial=True,
        )
        for column in book.columns:
            name = f"weight-{column.assignment.pk}"
            self.fields[name] = WholeNumberField(
                0, MOST_WEIGHT, initial=column.assignment.weight, show_hidden_initial=True
            )
            # A session that was set after the page was drawn keeps its weight.
            self.fields[name].disabled = self.is_bound and name not in self.data

    @property
    def weights(self) -> list[tuple[Marks, forms.BoundField]]:
        return [(column, self[f"weight-{column.assignment.pk}"]) for column in self.book.columns]

    @transaction.atomic
    def save(self) -> None:
        if "full_marks" in self.changed_data:
            school_class = SchoolClass.objects.filter(pk=self.book.school_class.pk)
            school_class.update(full_marks=self.cleaned_data["full_marks"])
        for column, field in self.weights:
            if field.name in self.changed_data:
                session = Assignment.objects.filter(pk=column.assignment.pk)
                session.update(weight=self.cleaned_data[field.name])


class RightField(forms.DecimalField):
    """How many questions were right on a paper, perhaps with a half."""

    def __init__(self, most: int) -> None:
        advice = _("Enter a number from 0 to %(most)s. Halves, such as 7.5, are allowed.")
        faults = ["invalid", "min_value", "max_value", "step_size", "max_decimal_places"]
        super().__init__(
            required=False,
            min_value=0,
            max_value=most,
            step_size=Decimal("0.5"),
            error_messages=dict.fromkeys(faults, advice % {"most": most}),
        )


class CorrectionForm(forms.Form):
    mark = forms.DecimalField(
        min_value=0,
        max_value=100,
        decimal_places=2,
        error_messages=dict.fromkeys(
            ["required", "invalid", "min_value", "max_value", "max_decimal_places"],
            gettext_lazy("Enter a mark from 0 to 100, with at most two decimal places."),
        ),
    )
