"""The marks as a spreadsheet. A mark that is missing is an empty cell."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from itertools import chain, count

from django.utils.translation import gettext as _
from openpyxl import Workbook
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.worksheet import Worksheet

from gameplay.classroom.marks.papers import Mark, exams_of
from gameplay.classroom.marks.progress import progress_of
from gameplay.classroom.marks.rows import counted_rows
from gameplay.classroom.models import Assignment, SchoolClass, Student
from gameplay.learning.models import Learner

Cell = str | int | float | None
Sheet = list[list[Cell]]

CSV_TYPE = "text/csv; charset=utf-8"
XLSX_TYPE = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
# XML cannot hold most of these, and the rest would break a row or turn its text round.
CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ufffe\uffff]")
FORMULA_STARTS = ("=", "+", "-", "@")
NOT_IN_FILE_NAMES = re.compile(r"""[\s/\\:*?"'<>|%;.]+""")
NOT_IN_SHEET_NAMES = re.compile(r"[/\\:*?\[\]]")
SHEET_NAME_LENGTH = 31
TITLE_LETTERS = 60  # A Thai letter takes three of the 255 bytes that a file name may have.
ID_WIDTH, NAME_WIDTH, FIGURE_WIDTH = 16, 34, 15


def mark_sheet(assignment: Assignment) -> Sheet:
    """Headings, then a row for each student who counts."""
    rows = counted_rows(assignment)
    exams = exams_of(assignment, rows)
    headings = student_headings()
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
        sheet.append(
            [
                *student_cells(each.row.learner, each.row.student),
                *(mark_cells(each.after) if exams.after.is_set else []),
                *(mark_cells(each.before) if exams.before.is_set else []),
                len(exams.after.counted),
            ]
        )
    return sheet


def student_headings() -> list[Cell]:
    return [_("ID number"), _("No."), _("Name")]


def student_cells(learner: Learner, student: Student | None) -> list[Cell]:
    if student is None:
        return [None, None, plain(learner.name)]
    return [plain(student.school_id), student.number, plain(learner.name)]


def as_csv(sheet: Sheet) -> bytes:
    """Without the BOM, Thai Excel would read UTF-8 as cp874."""
    text = io.StringIO()
    csv.writer(text).writerows(map(_defused, row) for row in sheet)
    return codecs.BOM_UTF8 + text.getvalue().encode()


def as_xlsx(sheet: Sheet) -> bytes:
    return as_workbook([(_("Results"), sheet)])


def as_workbook(sheets: Sequence[tuple[str, Sheet]]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for name, sheet in sheets:
        _fill(book.create_sheet(_sheet_name(name, book.sheetnames)), sheet)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(page: Worksheet, sheet: Sheet) -> None:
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


def _sheet_name(name: str, taken: list[str]) -> str:
    """Excel ignores case, counts in UTF-16, and keeps "History" for itself."""
    name = NOT_IN_SHEET_NAMES.sub("-", plain(name)).strip("' ") or "-"
    used = {each.casefold() for each in [*taken, "History"]}
    endings = chain([""], (f" ({number})" for number in count(2)))
    names = (_cut(name, SHEET_NAME_LENGTH - len(ending)) + ending for ending in endings)
    return next(each for each in names if each.casefold() not in used)


def _cut(name: str, length: int) -> str:
    return name.encode("utf-16-le")[: 2 * length].decode("utf-16-le", "ignore").rstrip("' ")


def file_name(subject: Assignment | SchoolClass, extension: str) -> str:
    """Not `slugify`, which strips Thai vowels."""
    title = NOT_IN_FILE_NAMES.sub("-", plain(str(subject)))[:TITLE_LETTERS].strip("-")
    return "-".join(filter(None, ["marks", title])) + f".{extension}"


def mark_cells(mark: Mark | None) -> list[Cell]:
    """Out of 100, right, and answered."""
    if mark is None:
        return [None] * 3
    return [round(100 * mark.right.part / mark.right.whole, 2), mark.right.part, mark.answered]


def plain(text: str) -> str:
    return CONTROLS.sub(" ", text).strip()


def _defused(cell: Cell) -> Cell:
    """A CSV cell has no type, so only an apostrophe stops Excel from running it."""
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(FORMULA_STARTS) else cell
