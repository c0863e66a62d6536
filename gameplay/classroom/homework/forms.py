from datetime import datetime
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.fields import MomentField, check_deadline
from gameplay.classroom.models import Assignment, Room, User
from gameplay.tables.forms import GameField


class RoomGameForm(forms.Form):
    """Which game friends play. A rematch offers the game before."""

    game = GameField()

    def __init__(self, room: Room, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        before = Room.objects.filter(rematch=room).select_related("table").first()
        if before and before.table:
            self.initial["game"] = GameField.value_of(before.table.variant.is_challenge)
        self.fields["game"].disabled = bool(room.assignment_id)  # The teacher has chosen.


class ExtensionForm(forms.Form):
    def __init__(self, teacher: User, assignment: Assignment, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.assignment = assignment
        self.fields["until"] = MomentField(teacher.time_zone, True, label=_("Their own deadline"))

    def clean_until(self) -> datetime | None:
        until: datetime | None = self.cleaned_data["until"]
        if until and self.assignment.closes_at and until <= self.assignment.closes_at:
            raise forms.ValidationError(_("That is no later than the class's deadline."))
        return check_deadline(until) if until else None
