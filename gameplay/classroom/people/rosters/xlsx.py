"""The visible worksheets of an .xlsx file."""

import io
from collections.abc import Iterator
from typing import Any

import openpyxl
from openpyxl.utils.escape import unescape

from gameplay.classroom.people.rosters.number_formats import shown

MAX_LETTERS = 2**15 - 1  # Excel's own limit for a cell. One shared text can fill any number.


def xlsx_sheets(archive: io.BytesIO) -> Iterator[Iterator[list[str]]]:
    book: Any = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Many programs record a wrong size.
            yield ([_text(cell) for cell in row] for row in sheet.iter_rows())


def _text(cell: Any) -> str:
    if cell.value is None:
        return ""
    return unescape(shown(cell.value, cell.number_format)[:MAX_LETTERS])
