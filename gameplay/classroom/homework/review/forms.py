from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.activities import DAILY_REVIEW
from gameplay.classroom.fields import MomentField, check_deadline, usual_deadline
from gameplay.classroom.models import Assignment, User
from lifecycle.text import LineField


class ReviewForm(forms.ModelForm[Assignment]):
    class Meta:
        model = Assignment
        fields = ["title", "closes_at"]
        field_classes = {"title": LineField}

    def __init__(self, teacher: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["closes_at"] = MomentField(teacher.time_zone, True, label=_("Closes"))
        self.fields["title"].widget.attrs["placeholder"] = DAILY_REVIEW.name
        if not self.instance.pk:
            self.initial["closes_at"] = usual_deadline(teacher)

    def clean_closes_at(self) -> datetime:
        is_set = bool(self.instance.pk)
        opens_at = self.instance.opens_at if is_set else None
        return check_deadline(self.cleaned_data["closes_at"], opens_at, may_be_past=is_set)
