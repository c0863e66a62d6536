"""The rows of a spreadsheet file, whichever its format, within the limits."""

import warnings
import zipfile
from collections.abc import Iterable, Iterator

from gameplay.classroom.people.rosters.archives import unzipped
from gameplay.classroom.people.rosters.limits import RosterError, within_limits, workbook_too_large
from gameplay.classroom.people.rosters.other_formats import OLD_OFFICE, damaged
from lifecycle.subprocesses import TooCostlyError, call_apart

ZIP = (b"PK\x03\x04", b"PK\x05\x06")
BARE_XLS = (
    b"\x09\x00\x04\x00",
    b"\x09\x02\x06\x00",
    b"\x09\x04\x06\x00",
    b"\x09\x08\x08\x00",
    b"\x09\x08\x10\x00",
)
# Rows and cells cost time even when they are empty, and a tiny file can claim billions, or show
# one long text in all of them. So rows, cells and letters are all counted.
MAX_WORK = 12_000_000
MAX_MEGABYTES = 250
LAST_ROW_OF_A_SHEET = 2**20  # Formatting may reach so far. Nothing real goes further.


def is_workbook(data: bytes) -> bool:
    return data.startswith((OLD_OFFICE, *ZIP, *BARE_XLS))


def read_workbook(data: bytes) -> list[list[list[str]]]:
    """Each visible worksheet's rows, beginning with the one that was open when it was saved."""
    try:
        return call_apart(_read, data, MAX_MEGABYTES)
    except TooCostlyError as error:
        raise workbook_too_large() from error
    except ChildProcessError as error:
        raise damaged() from error


def _read(data: bytes) -> list[list[list[str]]]:
    work = 0

    def counted(rows: Iterable[list[str]]) -> Iterator[list[str]]:
        nonlocal work
        for number, row in enumerate(rows, 1):
            work += 2 * (len(row) + 1) + sum(len(cell) + 10 for cell in row if cell)
            if work > MAX_WORK or number > LAST_ROW_OF_A_SHEET:
                raise workbook_too_large()
            yield row

    try:
        with warnings.catch_warnings(action="ignore"):  # About styles and such, which we skip.
            return [within_limits(counted(rows)) for rows in _sheets(data)]
    except RosterError:
        raise
    except Exception as error:  # The libraries let through whatever zip, zlib, XML or int() raised.
        raise damaged() from error


def _sheets(data: bytes) -> Iterator[Iterator[list[str]]]:
    """Each reader is imported only when needed: its library takes longer to load than a list."""
    if not data.startswith(ZIP):
        from gameplay.classroom.people.rosters.xls import xls_sheets

        return xls_sheets(data)
    archive = unzipped(data)
    with zipfile.ZipFile(archive) as parts:
        is_open_document = "content.xml" in parts.namelist()
    if is_open_document:
        from gameplay.classroom.people.rosters.ods import ods_sheets

        return ods_sheets(archive)
    from gameplay.classroom.people.rosters.xlsx import xlsx_sheets

    return xlsx_sheets(archive)
