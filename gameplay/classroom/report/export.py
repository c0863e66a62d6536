"""The marks as a spreadsheet. A mark that is missing is an empty cell."""

import codecs
import csv
import io
import re

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter

from gameplay.classroom.assignments.results import counted_rows
from gameplay.classroom.exams.marks import progress_of
from gameplay.classroom.exams.papers import Mark, exams_of
from gameplay.classroom.models import Assignment

Cell = str | int | float | None

XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# XML cannot hold most of these, and the rest would break a row or turn its text round.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
FORMULA_STARTS = ("=", "+", "-", "@")
NOT_IN_FILE_NAMES = re.compile(r"""[\s/\\:*?"'<>|%;.]+""")
TITLE_LETTERS = 60  # A Thai letter takes three of the 255 bytes that a file name may have.
ID_WIDTH, NAME_WIDTH, FIGURE_WIDTH = 16, 34, 15


def mark_sheet(assignment: Assignment) -> list[list[Cell]]:
    """Headings, then a row for each student who counts."""
    rows = counted_rows(assignment)
    exams = exams_of(assignment, rows)
    headings: list[Cell] = [_("ID number"), _("No."), _("Name")]
    if exams.after.is_set:
        headings += [
            _("Mark (post-test, out of 100)"),
            _("Post-test: right"),
            _("Post-test: answered"),
        ]
    if exams.before.is_set:
        headings += [_("Pre-test (out of 100)"), _("Pre-test: right"), _("Pre-test: answered")]
    sheet = [[*headings, _("Questions counted")]]
    for each in progress_of(exams, rows.values()):
        student = each.row.student
        sheet.append(
            [
                _text(student.school_id) if student else None,
                student.number if student else None,
                _text(each.row.learner.name),
                *(mark_cells(each.after) if exams.after.is_set else []),
                *(mark_cells(each.before) if exams.before.is_set else []),
                len(exams.after.counted),
            ]
        )
    return sheet


def as_csv(sheet: list[list[Cell]]) -> bytes:
    """Without the BOM, Thai Excel would read UTF-8 as cp874."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_defused, row) for row in sheet)
    return codecs.BOM_UTF8 + text.getvalue().encode()


def as_xlsx(sheet: list[list[Cell]]) -> bytes:
    book = Workbook()
    page = book.worksheets[0]
    page.title = _("Results")
    for row in sheet:
        page.append(row)
    for cells in page.iter_rows():
        for cell in cells:
            if isinstance(cell.value, str):  # openpyxl takes "=1+1" for a formula.
                cell.data_type, cell.number_format = "s", "@"
    for column, heading in enumerate(page[1], start=1):
        heading.font, heading.alignment = Font(bold=True), Alignment(wrap_text=True, vertical="top")
        width = {1: ID_WIDTH, 3: NAME_WIDTH}.get(column, FIGURE_WIDTH)
        page.column_dimensions[get_column_letter(column)].width = width
    page.freeze_panes = "D2"
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def file_name(assignment: Assignment, extension: str) -> str:
    """Not `slugify`, which strips Thai vowels."""
    title = NOT_IN_FILE_NAMES.sub("-", _text(str(assignment)))[:TITLE_LETTERS].strip("-")
    return "-".join(filter(None, ["marks", title])) + f".{extension}"


def mark_cells(mark: Mark | None) -> list[Cell]:
    """Out of 100, right, and answered."""
    if mark is None:
        return [None] * 3
    return [round(100 * mark.right.part / mark.right.whole, 2), mark.right.part, mark.answered]


def _text(text: str) -> str:
    return CONTROLS.sub(" ", text).strip()


def _defused(cell: Cell) -> Cell:
    """A CSV cell has no type, so only an apostrophe stops Excel from running it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
