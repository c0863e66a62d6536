"""The two steps of an import. The sheet is not stored: a hidden field carries it across."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import IO, Any, Self

from django import forms
from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from gameplay.classroom.people.rosters.columns import (
    Layout,
    describe_columns,
    guess_layout,
)
from gameplay.classroom.people.rosters.headings import Meaning
from gameplay.classroom.people.rosters.notes import notes_on
from gameplay.classroom.people.rosters.sheets import Sheet, read_file, read_text
from gameplay.classroom.people.rosters.students import Listed, read_students
from gameplay.sheets.limits import MAX_BYTES, SheetError

SALT = "class list"
ROOM_FOR_OTHER_FIELDS = 50_000


def pack(sheet: Sheet) -> str:
    """Signed, so that what comes back is what the reader checked."""
    return signing.dumps(sheet.to_json(), salt=SALT, compress=True)


def unpack(packed: str) -> Sheet | None:
    with suppress(signing.BadSignature, SheetError):
        return Sheet.from_json(signing.loads(packed, salt=SALT))
    return None


class SourceForm(forms.Form):
    text = forms.CharField(
        label=_("Type or paste the list"),
        help_text=_("One student on each line, or cells copied from a spreadsheet."),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 9, "spellcheck": "false"}),
    )
    file = forms.FileField(
        label=_("Or choose a file"),
        help_text=_("Excel (.xlsx, .xls), .ods, CSV, TSV or text, up to 5 MB."),
        required=False,
        allow_empty_file=True,
    )
    sheet: Sheet
    packed: str

    @classmethod
    def showing(cls, sheet: Sheet) -> Self:
        """The sheet as text again, so that a mistake is mended without starting over."""
        text = io.StringIO()
        csv.writer(text, csv.excel_tab).writerows(sheet.rows)
        return cls(initial={"text": text.getvalue()})

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.sheet = self._read(self.cleaned_data["text"], self.cleaned_data["file"])
            except SheetError as error:
                raise ValidationError(str(error)) from error
            self.packed = pack(self.sheet)
            if len(self.packed) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE - ROOM_FOR_OTHER_FIELDS:
                raise ValidationError(
                    _("This list holds too much. Delete the columns that you do not need.")
                )
        return self.cleaned_data

    @staticmethod
    def _read(text: str, file: IO[bytes] | None) -> Sheet:
        if file and text.strip():
            raise ValidationError(_("You gave both text and a file. Use one at a time."))
        if file:
            return read_file(file.read(MAX_BYTES + 1))
        if text.strip():
            return read_text(text)
        raise ValidationError(_("Type or paste some names, or choose a file."))


class ColumnsForm(forms.Form):
    """What each column of a sheet holds. Once valid, `students` is what the sheet then says."""

    sheet = forms.CharField(widget=forms.HiddenInput)
    header_row = forms.IntegerField(
        label=_("Headings are in row"),
        help_text=_("Leave this empty if the list has no headings."),
        required=False,
        min_value=1,
    )
    students: list[Listed]

    def __init__(self, sheet: Sheet, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.source = sheet
        self.column_names = [f"column_{n}" for n in range(sheet.width)]
        choices = [(meaning.value, meaning.label) for meaning in Meaning]
        self.fields |= {
            name: forms.ChoiceField(choices=choices, required=False) for name in self.column_names
        }

    @classmethod
    def guessed(cls, sheet: Sheet, packed: str) -> Self:
        layout = guess_layout(sheet)
        row = None if layout.header_row is None else layout.header_row + 1
        meanings = {f"column_{n}": meaning.value for n, meaning in enumerate(layout.meanings)}
        return cls(sheet, {"sheet": packed, "header_row": row, **meanings})

    def clean_header_row(self) -> int | None:
        row: int | None = self.cleaned_data["header_row"]
        if row is not None and row > len(self.source.rows):
            raise ValidationError(_("The list has no row %(row)s."), params={"row": row})
        return None if row is None else row - 1

    def clean(self) -> dict[str, Any]:
        if not self.errors:
            try:
                self.students = read_students(self.source, self._layout())
            except SheetError as error:
                raise ValidationError(str(error)) from error
        return self.cleaned_data

    def columns(self) -> Iterator[tuple[forms.BoundField, Sequence[str]]]:
        """Each column's field, labelled with its heading, and its first few cells."""
        described = describe_columns(self.source, self._layout())
        for number, (heading, samples) in enumerate(described, 1):
            if heading or samples:
                field = self[self.column_names[number - 1]]
                field.label = heading or _("Column %(number)s") % {"number": number}
                yield field, samples

    def notes(self) -> list[str]:
        return list(notes_on(self.source, self._layout(), self.students)) if self.is_valid() else []

    def _layout(self) -> Layout:
        chosen = self.cleaned_data
        meanings = tuple(Meaning(chosen.get(name) or Meaning.IGNORE) for name in self.column_names)
        return Layout(chosen.get("header_row"), meanings)
