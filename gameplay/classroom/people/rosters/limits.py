"""How large a class list may be, and the error for one that cannot be read."""

from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

MEGABYTE = 1024 * 1024
MAX_BYTES = 5 * MEGABYTE
MAX_UNZIPPED_BYTES = 25 * MEGABYTE
MAX_STUDENTS = 5000
MAX_FILLED_ROWS = MAX_STUDENTS + 50  # A full list still has its titles, headings and totals.
LAST_ROW = 4 * MAX_STUDENTS
MAX_COLUMNS = 500

Rows = Sequence[Sequence[str]]


class RosterError(Exception):
    """A list that cannot be read. The message is translated, and names the cause and the row."""


class TooManyRowsError(RosterError):
    """Apart, so that a reader of something other than a class list can word it."""


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RosterError(_("The file is larger than 5 MB. Keep only the class list in it."))


def too_many_rows() -> RosterError:
    return TooManyRowsError(_("The list has more than 5,000 rows. Split it into smaller classes."))


def workbook_too_large() -> RosterError:
    return RosterError(
        _(
            "The workbook is too large: it has too many cells or formats, or is over 25 MB "
            "unzipped. Copy only the rows that you need into a new one."
        )
    )


def within_limits(rows: Iterable[Sequence[str]]) -> list[list[str]]:
    """The rows, less the empty cells and rows at their ends. Stops at the first one too many."""
    kept: list[list[str]] = []
    filled = 0
    for number, row in enumerate(rows, 1):
        if not "".join(row).strip():
            continue
        filled += 1
        if filled > MAX_FILLED_ROWS or number > LAST_ROW:
            raise too_many_rows()
        if "".join(row[MAX_COLUMNS:]).strip():
            raise RosterError(
                _("Row %(row)s has more than 500 columns. Delete the columns you do not need.")
                % {"row": number}
            )
        cells = list(row[:MAX_COLUMNS])
        while not cells[-1].strip():
            cells.pop()
        kept += [[] for _gap in range(number - 1 - len(kept))]
        kept.append(cells)
    return kept
