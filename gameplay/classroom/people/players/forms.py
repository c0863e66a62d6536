from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from gameplay.classroom.people.joining.forms import NicknameForm
from gameplay.learning.models import Learner
from gameplay.tables.avatars import AVATARS


class PlayerForm(NicknameForm):
    """What is left empty stays as it is."""

    avatar = forms.ChoiceField(
        choices=[(key, avatar.name) for key, avatar in AVATARS.items()],
        required=False,
        error_messages={"invalid_choice": _("Choose one of these pictures.")},
    )

    def __init__(self, data: Any, learner: Learner, stars: int) -> None:
        super().__init__(data, initial={"nickname": learner.name, "avatar": learner.avatar})
        # What they already wear stays theirs, on a phone that cannot see the stars behind it.
        self.locked = [
            avatar
            for avatar in AVATARS.values()
            if avatar.stars > stars and avatar.key != learner.avatar
        ]
        self.row = Learner.objects.filter(pk=learner.pk)
        self.fields["nickname"].required = False
        # A name on a class list, or in a session, is the teacher's to change.
        if not self.row.filter(student=None, attendances=None).exists():
            del self.fields["nickname"]

    def clean_avatar(self) -> str:
        key: str = self.cleaned_data["avatar"]
        if AVATARS.get(key) in self.locked:
            needed = AVATARS[key].stars
            message = ngettext(
                "That picture unlocks at %(stars)s star. Earn stars on the notebook’s islands.",
                "That picture unlocks at %(stars)s stars. Earn stars on the notebook’s islands.",
                needed,
            )
            raise forms.ValidationError(message % {"stars": needed})
        return key

    def save(self) -> None:
        chosen = {"name": self.cleaned_data.get("nickname"), "avatar": self.cleaned_data["avatar"]}
        if changes := {field: value for field, value in chosen.items() if value}:
            self.row.update(**changes)
