from enum import StrEnum

from django.utils.translation import gettext as _


class Meaning(StrEnum):
    """What a column holds."""

    IGNORE = "ignore"
    NAME = "name"
    GIVEN = "given"
    FAMILY = "family"
    ID = "id"
    NUMBER = "number"
    TITLE = "title"
    ROLE = "role"
    STATUS = "status"

    @property
    def label(self) -> str:
        return {
            Meaning.IGNORE: _("Not used"),
            Meaning.NAME: _("Full name"),
            Meaning.GIVEN: _("Given name"),
            Meaning.FAMILY: _("Family name"),
            Meaning.ID: _("Student ID"),
            Meaning.NUMBER: _("Seat number"),
            Meaning.TITLE: _("Name title (left out)"),
            Meaning.ROLE: _("Role (only students are kept)"),
            Meaning.STATUS: _("Status (deleted users are left out)"),
        }[self]


NAMING = frozenset({Meaning.NAME, Meaning.GIVEN, Meaning.FAMILY})
