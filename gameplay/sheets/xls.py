"""The visible worksheets of an old Excel file."""

import io
from collections.abc import Iterator
from contextlib import suppress

import xlrd

from gameplay.sheets.limits import damaged, locked
from gameplay.sheets.number_formats import shown


def xls_sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    try:
        book = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,
            ragged_rows=True,
            ignore_workbook_corruption=True,  # Excel forgives this flaw of many exports.
        )
    except xlrd.biffh.XLRDError as error:
        raise (locked() if "encrypted" in str(error) else damaged()) from error
    # xlrd's `sheet_visible` marks the sheet that was open.
    for sheet in sorted(book.sheets(), key=lambda sheet: not sheet.sheet_visible):  # type: ignore[attr-defined]
        if not sheet.visibility:
            yield ([shown(*_cell(book, cell)) for cell in row] for row in sheet.get_rows())


def _cell(book: xlrd.Book, cell: xlrd.sheet.Cell) -> tuple[object, str | None]:
    """Its value and its format."""
    if cell.value == "":
        return None, None
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code.get(int(cell.value)), None
    if cell.ctype == xlrd.XL_CELL_BOOLEAN:
        return bool(cell.value), None
    with suppress(LookupError, OverflowError):
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(float(cell.value), book.datemode), None
        return cell.value, book.format_map[book.xf_list[cell.xf_index or 0].format_key].format_str
    return cell.value, None
