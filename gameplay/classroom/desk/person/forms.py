from typing import Any

from django import forms
from django.core.validators import MinValueValidator
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.models import Assignment
from gameplay.classroom.names import NameField


class RenameForm(forms.Form):
    name = NameField(label=_("Name"), max_length=140)


class MoveForm(forms.Form):
    number = forms.IntegerField(label=_("Table for the next game"), min_value=1, max_value=999)


class TurnTimeForm(forms.Form):
    turn_seconds = forms.IntegerField(
        label=_("A longer turn time for them, in seconds"),
        help_text=_("Leave it empty to use the session's."),
        required=False,
        max_value=3600,
    )

    def __init__(self, assignment: Assignment, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["turn_seconds"].validators.append(MinValueValidator(assignment.turn_seconds))
