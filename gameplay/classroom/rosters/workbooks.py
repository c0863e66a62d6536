"""The visible worksheets of an .xlsx file."""

import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from typing import Any

import openpyxl
from django.utils.translation import gettext as _
from openpyxl.utils.escape import unescape

from gameplay.classroom.rosters.limits import MAX_UNZIPPED_BYTES, RosterError, within_limits
from gameplay.classroom.rosters.number_formats import shown
from gameplay.classroom.rosters.other_formats import damaged, locked, refuse_other_archives

# Rows and cells cost time even when they are empty, and a tiny file can claim billions.
MAX_VISITS = 5_000_000


def read_workbook(data: bytes) -> list[list[list[str]]]:
    """Each visible worksheet's rows, beginning with the one that was open when it was saved."""
    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which we skip.
            return _worksheets(_unzipped(data))
    except RosterError:
        raise
    except Exception as error:  # openpyxl lets through whatever zip, zlib, XML or int() raised.
        raise damaged() from error


def _unzipped(data: bytes) -> io.BytesIO:
    """A plain copy of the archive, with no part larger than it claimed to be."""
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(copy, "w") as plain:
        refuse_other_archives(archive.namelist())
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_BYTES:
            raise _too_large()
        for part in archive.infolist():
            if part.flag_bits & 1:
                raise locked()
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise damaged()
            with archive.open(part) as source:
                content = source.read(part.file_size)
            # No spreadsheet declares XML entities, and they can expand far past the limit.
            if b"<!ENTITY" in content.replace(b"\x00", b"") and "/media/" not in part.filename:
                raise damaged()
            plain.writestr(part.filename, content)
    return copy


def _worksheets(archive: io.BytesIO) -> list[list[list[str]]]:
    book: Any = openpyxl.load_workbook(archive, read_only=True, data_only=True, keep_links=False)
    visits = 0

    def texts(rows: Iterable[tuple[Any, ...]]) -> Iterator[list[str]]:
        nonlocal visits
        for row in rows:
            visits += len(row) + 1
            if visits > MAX_VISITS:
                raise _too_large()
            yield [
                "" if cell.value is None else unescape(shown(cell.value, cell.number_format))
                for cell in row
            ]

    found = []
    for sheet in sorted(book.worksheets, key=lambda sheet: sheet is not book.active):
        if sheet.sheet_state == "visible":
            sheet.reset_dimensions()  # Many programs record a wrong size.
            found.append(within_limits(texts(sheet.iter_rows())))
    return found


def _too_large() -> RosterError:
    return RosterError(
        _("The workbook is too large: the limit is 25 MB unzipped. Copy the list into a new one.")
    )
