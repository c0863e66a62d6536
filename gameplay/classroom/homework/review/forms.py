from datetime import datetime
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.desk.forms import MomentField, usual_deadline
from gameplay.classroom.models import Assignment, Kind, SchoolClass, User


class ReviewForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields = ["title", "closes_at"]

    def __init__(self, teacher: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["closes_at"] = MomentField(teacher.time_zone, True, label=_("Closes"))
        if not self.instance.pk:
            self.initial["closes_at"] = usual_deadline(teacher)
            self.initial["title"] = _("Today’s review")

    def clean_closes_at(self) -> datetime:
        closes_at: datetime | None = self.cleaned_data["closes_at"]
        if closes_at is None:
            raise forms.ValidationError(_("Say when the homework closes."))
        if not self.instance.pk and closes_at <= timezone.now():
            raise forms.ValidationError(_("That time has already passed."))
        if closes_at <= self.instance.opens_at:
            raise forms.ValidationError(_("It must close after it opens."))
        return closes_at


def unsaved_review(teacher: User, school_class: SchoolClass) -> Assignment:
    """It gives no mark, so it weighs nothing in the class's total."""
    return Assignment(
        teacher=teacher,
        school_class=school_class,
        kind=Kind.HOMEWORK,
        is_review=True,
        games=0,
        has_pretest=False,
        has_posttest=False,
        weight=0,
    )
