"""A file or pasted text as a grid of clean text cells."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from django.utils.translation import gettext as _

from gameplay.classroom.names import clean_name
from gameplay.classroom.people.rosters.citizen_ids import ROUNDED, without_citizen_ids
from gameplay.classroom.people.rosters.contents import guess_by_contents
from gameplay.classroom.people.rosters.decoding import decode
from gameplay.classroom.people.rosters.delimited import split_text
from gameplay.classroom.people.rosters.headings import count_headings, find_header, headings_at
from gameplay.classroom.people.rosters.limits import (
    MAX_BYTES,
    RosterError,
    Rows,
    check_size,
    within_limits,
)
from gameplay.classroom.people.rosters.other_formats import (
    damaged,
    refuse_markup,
    refuse_other_formats,
)
from gameplay.classroom.people.rosters.typed_lines import is_one_column, split_typed_lines
from gameplay.classroom.people.rosters.workbooks import is_workbook, read_workbook

__all__ = ["MAX_BYTES", "Sheet", "read_file", "read_text"]

UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\xad\u200e\u200f\u202a-\u202e\u2060\ud800-\udfff]")
# Two ways to make Excel keep leading zeros, and the guard that keeps it from running a formula.
FORCED_TEXT = re.compile(r'="(.*)"|\'(\d[\d-]*|[-+=@].*)')


@dataclass(frozen=True)
class Sheet:
    """`rows[0]` is the spreadsheet's row 1. A row ends at its last filled cell."""

    rows: tuple[tuple[str, ...], ...]
    # The numbers of the rows that lost a citizen ID, or 13 digits too rounded to tell.
    blanked: tuple[int, ...] = ()
    rounded: tuple[int, ...] = ()

    @property
    def width(self) -> int:
        return max(map(len, self.rows), default=0)

    def columns(self, header_row: int | None = None) -> list[list[str]]:
        """Each column's cells in the first filled rows below the headings: enough to judge by."""
        start = 0 if header_row is None else header_row + 1
        rows = [row for row in self.rows[start:] if row][:200]
        return [
            [row[column] if column < len(row) else "" for row in rows]
            for column in range(self.width)
        ]

    def to_json(self) -> str:
        return json.dumps(vars(self), ensure_ascii=False, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str) -> Self:
        try:
            fields = json.loads(text)
            rows = _frozen(fields["rows"])
            return cls(rows, tuple(fields["blanked"]), tuple(fields["rounded"]))
        except (ValueError, RecursionError, LookupError, TypeError) as error:
            raise damaged() from error


def read_file(data: bytes) -> Sheet:
    """The kind of file is told from its content, since its name may be wrong."""
    check_size(len(data))
    refuse_other_formats(data)
    if is_workbook(data):
        sheets = [_sheet(rows) for rows in read_workbook(data)]
        sheet = max(sheets, key=_promise, default=Sheet(()))
    else:
        text = decode(data)
        refuse_markup(text.lstrip("\ufeff"))
        sheet = _sheet(split_text(text))
    if not sheet.rows:
        raise RosterError(_("The file is empty."))
    return sheet


def read_text(text: str) -> Sheet:
    check_size(len(text.encode("utf-8", "replace")))
    sheet = _sheet(split_text(text))
    if not sheet.rows:
        raise RosterError(_("The list is empty. Type or paste one student on each line."))
    return sheet


def _sheet(source: Rows) -> Sheet:
    clean = lru_cache(maxsize=10_000)(_cell)  # A wide sheet is mostly the same few marks.
    cleaned = [[cell and clean(cell) for cell in row] for row in source]
    exact = [[cell and ROUNDED.sub("", cell).strip() for cell in row] for row in cleaned]
    typed = is_one_column(cleaned)
    private = without_citizen_ids(exact, typed=typed)
    return Sheet(
        _frozen(split_typed_lines(private) if typed else private),
        blanked=_changed_rows(exact, private),
        rounded=_changed_rows(cleaned, exact),
    )


def _changed_rows(before: Rows, after: Rows) -> tuple[int, ...]:
    return tuple(n for n, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new)


def _cell(text: str) -> str:
    text = clean_name(UNSEEN.sub("", text))
    forced = FORCED_TEXT.fullmatch(text)
    return (forced[1] or forced[2] or "") if forced else text


def _frozen(rows: Rows) -> tuple[tuple[str, ...], ...]:
    return tuple(map(tuple, within_limits(rows)))


def _promise(sheet: Sheet) -> tuple[bool, int, bool, int]:
    """How much a worksheet looks like the list, and not like a cover, notes or a blank form."""
    header_row = find_header(sheet.rows)
    columns = sheet.columns(header_row)
    found = guess_by_contents(columns)
    headings = min(count_headings(headings_at(sheet.rows, header_row)), 2)
    size = len(columns[0]) if columns else 0
    if header_row is None:
        return bool(found), min(len(found) - 1, 1), False, size
    return bool(size), headings, bool(found), 0
