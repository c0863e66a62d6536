"""A class list as a grid of clean text cells, with no citizen ID left in it."""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

from django.utils.translation import gettext as _

from gameplay.classroom.names import clean_name
from gameplay.classroom.people.rosters.citizen_ids import ROUNDED, without_citizen_ids
from gameplay.classroom.people.rosters.column_values import guess_by_contents
from gameplay.classroom.people.rosters.headings import count_headings, find_header, headings_at
from gameplay.classroom.people.rosters.typed_lines import is_one_column, split_typed_lines
from gameplay.sheets.limits import Rows, SheetError, damaged, within_limits
from gameplay.sheets.read import read_grids
from lifecycle.text import without_controls

AS_ABOVE = '"'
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
            blanked, rounded = tuple(fields["blanked"]), tuple(fields["rounded"])
            return cls(rows, blanked, rounded)
        except (ValueError, RecursionError, LookupError, TypeError) as error:
            raise damaged() from error


def read_file(data: bytes) -> Sheet:
    sheets = map(_sheet, read_grids(data, count_headings))
    sheet = max(sheets, key=_likeness_to_a_list, default=Sheet(()))
    if not sheet.rows:
        raise SheetError(_("The file is empty."))
    return sheet


def read_text(text: str) -> Sheet:
    [sheet] = map(_sheet, read_grids(text, count_headings))
    if not sheet.rows:
        raise SheetError(_("The list is empty. Type or paste one student on each line."))
    return sheet


def _sheet(source: Rows) -> Sheet:
    clean = lru_cache(maxsize=10_000)(_cell)  # A wide sheet is mostly the same few marks.
    cleaned = [[cell and clean(cell) for cell in row] for row in source]
    _fill_dittos(cleaned)
    exact = [[cell and ROUNDED.sub("", cell).strip() for cell in row] for row in cleaned]
    typed = is_one_column(cleaned)
    private = without_citizen_ids(exact, typed=typed)
    return Sheet(
        _frozen(split_typed_lines(private) if typed else private),
        blanked=_changed_rows(exact, private),
        rounded=_changed_rows(cleaned, exact),
    )


def _fill_dittos(rows: list[list[str]]) -> None:
    above: dict[int, str] = {}
    for row in rows:
        for column, cell in enumerate(row):
            if cell == AS_ABOVE:
                row[column] = above.get(column, "")
            elif cell:
                above[column] = cell


def _changed_rows(before: Rows, after: Rows) -> tuple[int, ...]:
    return tuple(n for n, (old, new) in enumerate(zip(before, after, strict=True), 1) if old != new)


def _cell(text: str) -> str:
    text = clean_name(without_controls(text))
    forced = FORCED_TEXT.fullmatch(text)
    return (forced[1] or forced[2] or "") if forced else text


def _frozen(rows: Rows) -> tuple[tuple[str, ...], ...]:
    return tuple(map(tuple, within_limits(rows)))


def _likeness_to_a_list(sheet: Sheet) -> tuple[bool, int, bool, int]:
    """How much a worksheet looks like the list, and not like a cover, notes or a blank form."""
    header_row = find_header(sheet.rows)
    columns = sheet.columns(header_row)
    found = guess_by_contents(columns)
    headings = min(count_headings(headings_at(sheet.rows, header_row)), 2)
    size = len(columns[0]) if columns else 0
    if header_row is None:
        return bool(found), min(len(found) - 1, 1), False, size
    return bool(size), headings, bool(found), 0
