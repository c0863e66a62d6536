import regex
from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.names import NameField

LONGEST_NICKNAME = 20


class NicknameForm(forms.Form):
    nickname = NameField(
        label=_("Your nickname"), max_length=100, widget=forms.TextInput({"autocomplete": "off"})
    )

    def clean_nickname(self) -> str:
        nickname: str = self.cleaned_data["nickname"]
        # What a reader sees as one letter may be three code points in Thai.
        if len(regex.findall(r"\X", nickname)) > LONGEST_NICKNAME:
            message = _("A nickname has at most %(most)s letters.")
            raise forms.ValidationError(message % {"most": LONGEST_NICKNAME})
        return nickname
