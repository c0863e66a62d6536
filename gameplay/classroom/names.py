"""People's names, cleaned without harming Thai."""

import unicodedata
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

INVISIBLE = dict.fromkeys(map(ord, "\u200b\ufeff\x00"))


def clean_name(text: str) -> str:
    """NFC, never NFKC, which would split ำ; no zero-width spaces; single spaces."""
    return " ".join(unicodedata.normalize("NFC", text.translate(INVISIBLE)).split())


def validate_username(name: str) -> None:
    """Django's own validator rejects Thai vowel and tone marks, and so names like น้ำฝน."""
    if not all(unicodedata.category(letter)[0] in "LMN" or letter in " @.+-_" for letter in name):
        raise ValidationError(_("Use only letters, digits, spaces and @ . + - _"))


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")
