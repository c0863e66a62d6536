"""People's names, cleaned without harming Thai."""

import unicodedata
from typing import Any

import regex
from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from lifecycle.text import without_controls

# These are drawn as a space, though Unicode does not count them as one.
BLANKS = regex.compile(r"[\u115f\u1160\u2800\u3164\uffa0]")
INVISIBLE = regex.compile(r"\p{Default_Ignorable_Code_Point}")
# These change how their neighbours look, in emoji and in some scripts.
SHAPERS = regex.compile(r"[\u200c\u200d\ufe0e\ufe0f\U000e0020-\U000e007f]")


def clean_name(text: str) -> str:
    """Drops invisible characters and extra spaces. It uses NFC, since NFKC would split ำ."""
    text = BLANKS.sub(" ", without_controls(text))
    text = INVISIBLE.sub(lambda found: found[0] if SHAPERS.match(found[0]) else "", text)
    words = unicodedata.normalize("NFC", text).split()
    return " ".join(word for word in words if not regex.fullmatch(f"{SHAPERS.pattern}+", word))


def as_read(name: str) -> str:
    """Equal for two names that a reader would take for one."""
    return INVISIBLE.sub("", clean_name(name)).casefold()


def validate_username(name: str) -> None:
    """Django's own validator rejects Thai vowel and tone marks, and so names like น้ำฝน."""
    if not all(unicodedata.category(letter)[0] in "LMN" or letter in " @.+-_" for letter in name):
        raise ValidationError(_("Use only letters, digits, spaces and @ . + - _"))


class NameField(forms.CharField):
    def to_python(self, value: Any) -> str:
        return clean_name(super().to_python(value) or "")
