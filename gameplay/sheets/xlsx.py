"""The visible worksheets of an Excel file."""

import io
from collections.abc import Iterator
from typing import Any

from openpyxl import load_workbook
from openpyxl.utils.escape import unescape

from gameplay.sheets.limits import EXCEL_LETTERS
from gameplay.sheets.number_formats import shown


def xlsx_sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Many programs record a wrong size.
            yield (
                [
                    ""
                    if cell.value is None
                    else unescape(shown(cell.value, cell.number_format)[:EXCEL_LETTERS])
                    for cell in row
                ]
                for row in sheet.iter_rows()
            )
