"""Weights, and one student's corrected mark."""

from typing import Any

from django import forms
from django.db import transaction
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.classroom.marks.gradebook.book import Book, Column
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
    def __init__(self, book: Book, data: QueryDict | None) -> None:
        super().__init__(data)
        self.book = book
        self.fields["full_marks"] = WholeNumberField(
            1, MOST_FULL_MARKS, label=_("The total is out of"), initial=book.school_class.full_marks
        )
        for column in book.columns:
            name = f"weight-{column.assignment.pk}"
            self.fields[name] = WholeNumberField(0, MOST_WEIGHT, initial=column.assignment.weight)
            # A session that was set after the page was drawn keeps its weight.
            self.fields[name].disabled = self.is_bound and name not in self.data

    @property
    def weights(self) -> list[tuple[Column, forms.BoundField]]:
        return [(column, self[f"weight-{column.assignment.pk}"]) for column in self.book.columns]

    @transaction.atomic
    def save(self) -> None:
        school_class = SchoolClass.objects.filter(pk=self.book.school_class.pk)
        school_class.update(full_marks=self.cleaned_data["full_marks"])
        for column, field in self.weights:
            column.assignment.weight = self.cleaned_data[field.name]
        Assignment.objects.bulk_update([each.assignment for each in self.book.columns], ["weight"])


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
