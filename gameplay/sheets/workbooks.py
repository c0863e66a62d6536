"""The visible worksheets of a workbook, as text.

calamine reads values only. It knows neither a cell's format nor which sheet was open, so openpyxl
reads the one kind of file for which it can supply those, .xlsx.
"""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

from django.utils.translation import gettext as _
from python_calamine import CalamineWorkbook, SheetVisibleEnum

from gameplay.sheets.limits import (
    MAX_UNZIPPED_BYTES,
    Grid,
    SheetError,
    damaged,
    document,
    locked,
    within_limits,
)
from gameplay.sheets.number_formats import shown
from lifecycle.subprocesses import TooCostlyError, call_in_subprocess

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"
MAX_MEGABYTES = 250
MAX_ELEMENTS = 2_000_000  # Of XML. A real workbook within the unzipped limit has fewer.
# A tiny file can repeat one long text in millions of cells, so rows, cells and letters all count.
MAX_WORK = 12_000_000
EXCEL_ROWS = 2**20
EXCEL_LETTERS = 2**15 - 1  # In one cell.


def is_xlsx(data: bytes) -> bool:
    return data.startswith(ZIP) and b"[Content_Types].xml" in data and b"workbook.bin" not in data


def read_workbook(data: bytes) -> list[Grid]:
    """First comes the sheet that was open when an .xlsx file was saved, or else the longest."""
    try:
        return call_in_subprocess(_read, data, MAX_MEGABYTES)
    except TooCostlyError as error:
        raise _too_large() from error
    except ChildProcessError as error:
        raise damaged() from error


def _read(data: bytes) -> list[Grid]:
    work = 0

    def counted(rows: Iterable[list[str]]) -> Iterator[list[str]]:
        nonlocal work
        for number, row in enumerate(rows, 1):
            work += 2 * (len(row) + 1) + sum(len(cell) + 10 for cell in row if cell)
            if work > MAX_WORK or number > EXCEL_ROWS:
                raise _too_large()
            yield row

    try:
        if data.startswith(ZIP):
            check_archive(data)
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles that it skips.
            sheets = _formatted_sheets(data) if is_xlsx(data) else _value_sheets(data)
            return [within_limits(counted(rows)) for rows in sheets]
    except SheetError:
        raise
    except Exception as error:  # The libraries let through whatever zip, zlib, XML or int() raised.
        raise damaged() from error


def check_archive(data: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise _too_large()
        if any(part.flag_bits & 1 for part in archive.infolist()):
            raise locked()
        parts = {name: archive.read(name) for name in archive.namelist()}
    if sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values()) > MAX_ELEMENTS:
        raise _too_large()
    if b"encryption-data" in parts.get("META-INF/manifest.xml", b""):
        raise locked()
    if "word/document.xml" in parts or b"opendocument.text" in parts.get("mimetype", b""):
        raise document()
    if parts.keys().isdisjoint({"[Content_Types].xml", "content.xml"}):
        raise SheetError(
            _(
                "This file is a ZIP archive or a kind of spreadsheet that cannot be read. "
                "Open it and save the sheet as .xlsx or CSV."
            )
        )


def _value_sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [
        book.get_sheet_by_index(index)
        for index, about in enumerate(book.sheets_metadata)
        if about.visible == SheetVisibleEnum.Visible
    ]
    for sheet in sorted(sheets, key=lambda sheet: -sheet.height):
        if sheet.start:  # calamine leaves out the empty columns on the left.
            margin = [""] * sheet.start[1]
            yield (margin + [shown(value) for value in row] for row in sheet.iter_rows())


def _formatted_sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    # Imported here, because loading openpyxl would delay every start of the server.
    from openpyxl import load_workbook
    from openpyxl.utils.escape import unescape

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


def _too_large() -> SheetError:
    return SheetError(
        _(
            "The workbook is too large: it has too many cells or formats, or is over 25 MB "
            "unzipped. Copy only the rows that you need into a new one."
        )
    )
