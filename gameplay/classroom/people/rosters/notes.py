"""What the reader blanked, guessed or left out, for the teacher to check."""

from collections.abc import Iterator, Sequence

from django.utils.translation import gettext as _

from gameplay.classroom.people.rosters.citizen_ids import long_numbers
from gameplay.classroom.people.rosters.columns import Layout, describe_columns
from gameplay.classroom.people.rosters.headings import Meaning, recognise
from gameplay.classroom.people.rosters.sheets import Sheet
from gameplay.classroom.people.rosters.students import Listed

ROWS_NAMED = 8


def notes_on(sheet: Sheet, layout: Layout, students: Sequence[Listed]) -> Iterator[str]:
    start = 0 if layout.header_row is None else layout.header_row + 1
    listed = {student.row for student in students}
    seats = [n for n, meaning in enumerate(layout.meanings) if meaning is Meaning.NUMBER]
    blanked = _(
        "Numbers that look like citizen IDs were blanked (rows: %(rows)s). "
        "If one is really a student ID, type it on that student’s page."
    )
    rounded = _(
        "Long numbers that the spreadsheet had rounded were blanked (rows: %(rows)s). "
        "If they are student IDs, use the original file, or enter them as text."
    )
    kept = _(
        "13-digit numbers were kept as student IDs (rows: %(rows)s). "
        "If they are citizen IDs, set their column to “Not used”."
    )
    seatless = _("A seat that is not a plain number was left empty (rows: %(rows)s).")
    left_out = _("Headings, totals, staff, leavers and repeats were left out (rows: %(rows)s).")
    for note, rows in {
        blanked: sheet.blanked,
        rounded: sheet.rounded,
        kept: [each.row for each in students if long_numbers(each.id or "")],
        seatless: [
            each.row
            for each in students
            if each.number is None
            and any(cell for n, cell in enumerate(sheet.rows[each.row - 1]) if n in seats)
        ],
        left_out: [
            n for n, row in enumerate(sheet.rows[start:], start + 1) if row and n not in listed
        ],
    }.items():
        if rows:
            yield note % {"rows": _spans(rows)}
    yield from _guesses(sheet, layout)


def _guesses(sheet: Sheet, layout: Layout) -> Iterator[str]:
    headings = [heading for heading, _samples in describe_columns(sheet, layout)]
    if layout.header_row is not None and not any(map(recognise, headings)):
        yield _("Row %(row)s was taken for headings, not for a student.") % {
            "row": layout.header_row + 1
        }
    guessed = [
        f"{heading or _('Column %(number)s') % {'number': number}} → {meaning.label}"
        for number, (heading, meaning) in enumerate(zip(headings, layout.meanings, strict=True), 1)
        if meaning is not Meaning.IGNORE and not recognise(heading)
    ]
    if guessed and sheet.width > 1:
        yield _("These columns have no known heading, so check them: %(columns)s.") % {
            "columns": ", ".join(guessed)
        }


def _spans(rows: Sequence[int]) -> str:
    """As in "2–5, 9"."""
    every = set(rows)
    firsts = [row for row in rows if row - 1 not in every]
    lasts = [row for row in rows if row + 1 not in every]
    spans = [str(a) if a == b else f"{a}–{b}" for a, b in zip(firsts, lasts, strict=True)]
    return ", ".join(spans[:ROWS_NAMED]) + (", …" if len(spans) > ROWS_NAMED else "")
