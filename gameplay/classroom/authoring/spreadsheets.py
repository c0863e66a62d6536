"""Many questions at once, from an uploaded spreadsheet or pasted cells."""

import re
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from gameplay.classroom.authoring.own_questions import own_question, tidy
from gameplay.classroom.authoring.sheet_answers import kind_of, right_options, unlabelled
from gameplay.classroom.authoring.sheet_columns import (
    Cells,
    count_headings,
    headings_in,
    without_headings,
)
from gameplay.sheets.limits import Grid, SheetError, TooManyRowsError, lost_letters
from gameplay.sheets.read import read_grids
from gameplay.sheets.write import as_csv
from gameplay.tables.refusals import RefusalError
from lifecycle.questions.question import Question

MAX_ROWS = 200
MAX_TITLE_ROWS = 50
MAX_CELL = 2000  # Longer than any part of a question may be, so a cut cell is still refused.
FORMAT_HELP = gettext_lazy(
    "Write one question in each row: the question, each option in its own cell, then the answer. "
    "The answer is a letter such as B, several such as A, C, or an order such as C > A > B."
)
SPREADSHEET_ERROR = re.compile(r"#(REF!|NAME\?|VALUE!|DIV/0!|N/A|NUM!|NULL!|ERROR!)")
# What is left of Thai that was saved in a Western encoding.
LOST_LETTERS = re.compile(r"\ufffd|(?<!\w)\?{4,}")


@dataclass(frozen=True)
class Row:
    number: int
    """The row's number in the spreadsheet."""
    question: Question | None
    fault: str
    """Why there is no question."""


def read_questions(source: bytes | str) -> list[Row]:
    """Bytes are a file, and text is pasted cells. Raises `RefusalError` if none can be read."""
    try:
        grids = read_grids(source, count_headings)
    except TooManyRowsError as error:
        raise _too_many() from error
    except SheetError as error:
        raise RefusalError(str(error)) from error
    rows = _first_with_questions(grids)
    if not rows:
        raise RefusalError(f"{_('No questions were found.')} {FORMAT_HELP}")
    return rows


def example_csv() -> bytes:
    a, b, c, d = _("A B C D").split()
    egg, larva, adult = _("Egg"), _("Larva"), _("Adult")
    animals = [_("Snail"), _("Fish"), _("Cat"), _("Dog")]
    return as_csv(
        [
            [_("Question"), a, b, c, d, _("Answer"), _("Explanation")],
            [_("Which of these has a shell?"), *animals, a, _("A snail carries its shell.")],
            [_("Which of these are mammals?"), *animals, f"{c}, {d}", ""],
            [
                _("Put these in order, youngest first."),
                larva,
                adult,
                egg,
                "",
                f"{c} > {a} > {b}",
                "",
            ],
        ]
    )


def _first_with_questions(grids: list[Grid]) -> list[Row]:
    """The first worksheet that holds a question. If none does, the faults of the longest."""
    faulty: list[Row] = []
    refusal = None
    for grid in grids:
        try:
            rows = _rows(grid)
        except RefusalError as error:
            refusal = refusal or error
            continue
        if any(row.question for row in rows):
            return rows
        faulty = max(faulty, rows, key=len)
    if refusal:
        raise refusal
    return faulty


def _rows(grid: Grid) -> list[Row]:
    if sum(map(bool, grid)) > MAX_ROWS + MAX_TITLE_ROWS:
        raise _too_many()
    tidied = ([tidy(cell)[:MAX_CELL] for cell in row] for row in grid)
    filled = [(number, row) for number, row in enumerate(tidied, 1) if any(row)]
    width = max((len(row) for _number, row in filled), default=0)
    rows: list[Row] = []
    headings = None
    for number, row in filled:
        if found := headings_in(row, width):
            if not headings and not any(each.question for each in rows):
                rows.clear()  # They were titles.
            headings = found
            continue
        is_title = not rows and sum(map(bool, row)) < 3
        if headings.is_filler(row) if headings else is_title:
            continue
        try:
            _check_cells(number, row)
            cells = headings.cells(row) if headings else without_headings(row)
            rows.append(Row(number, _question(cells), ""))
        except RefusalError as error:
            rows.append(Row(number, None, str(error)))
    if len(rows) > MAX_ROWS:
        raise _too_many()
    return rows


def _check_cells(number: int, row: list[str]) -> None:
    for cell in row:
        if LOST_LETTERS.search(cell):
            raise RefusalError(str(lost_letters(number)))
        if SPREADSHEET_ERROR.fullmatch(cell):
            raise RefusalError(
                _("A cell shows the spreadsheet's error %(error)s. Type its words again.")
                % {"error": cell}
            )


def _question(cells: Cells) -> Question:
    options = unlabelled(cells.options)
    filled = [place for place, option in enumerate(options) if option]
    if not filled:
        raise RefusalError(_("This row has no options."))
    right = [filled.index(place) for place in right_options(cells.answer, options)]
    kind = kind_of(cells.kind, cells.prompt, cells.answer, right, len(filled))
    return own_question(cells.prompt, kind, list(filter(None, options)), right, cells.explanation)


def _too_many() -> RefusalError:
    return RefusalError(
        _("There are more than %(most)s rows. Keep only the questions for this test.")
        % {"most": MAX_ROWS}
    )
