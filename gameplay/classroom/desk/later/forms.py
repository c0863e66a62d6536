from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.desk.forms import MomentField, usual_deadline
from gameplay.classroom.models import Kind, User


class AgainForm(forms.Form):
    kind = forms.ChoiceField(
        label=_("Where"), choices=Kind.choices, initial=Kind.LIVE, widget=forms.RadioSelect
    )

    def __init__(self, teacher: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["closes_at"] = MomentField(
            teacher.time_zone, True, label=_("Closes"), initial=usual_deadline(teacher)
        )

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if data.get("kind") != Kind.HOMEWORK:
            self.errors.pop("closes_at", None)
            data["closes_at"] = None
        elif "closes_at" in data and not data["closes_at"]:
            self.add_error("closes_at", _("Say when the homework closes."))
        elif "closes_at" in data and data["closes_at"] <= timezone.now():
            self.add_error("closes_at", _("That time has already passed."))
        return data
