"""Thai citizen IDs, which must never be kept, told from universities' own 13-digit IDs.

One number in ten passes the check digit by chance, and some universities use the same check, so a
column is judged as a whole.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gameplay.classroom.codes import ascii_digits
from gameplay.sheets.limits import Rows

DASH = r"\-‐-―−"
GAP = rf"[\s.{DASH}]{{0,3}}"
# As on the card, 1-2345-67890-12-3, or with fewer gaps. `\d` takes Thai digits too.
CARD = rf"(?<!\d)\d{GAP}\d{{4}}{GAP}\d{{5}}{GAP}\d\d{GAP}\d(?!\d)"
ROUNDED = re.compile(r"(?<!\d)\d[.,]\d{1,14}[Ee]\+?12\b")  # Excel's 1.23457E+12.


def _thirteen_digits(gaps: str, unless: str = "") -> re.Pattern[str]:
    grouped = rf"(?<!\d)(?<!\d[{gaps}])\d(?:[{gaps}]?\d){{12}}(?![{gaps}]?\d)"
    return re.compile(rf"{unless}({CARD}|{grouped})(?:[.,]0+\b)?")


IN_A_CELL = _thirteen_digits(f" ,{DASH}")
# In a typed line, a seat number and the ID after it may add up to 13 digits.
IN_A_LINE = _thirteen_digits(DASH, unless=r"(?!\d\.? \d{12}(?!\d))")
CITIZEN_HEADING = re.compile(
    r"ประชาชน|ปชช|บัตร(?!(?:ประจำตัว)?(?:นัก|นิสิต))|citizen|\b[cnp]id\b|passport"
    r"|(?:national|personal|thai|tax)[ _]?(?:id|n[ou])|id[ _]?card",
    re.IGNORECASE,
)
UNIVERSITY_HEADING = re.compile("(?:รหัส|เลข|ประจำตัว) ?(?:นักศึกษา|นิสิต|นศ)")
# Most universities begin with the Buddhist year of entry. Few citizen IDs begin with these.
YEAR_STARTS = ("5", "6", "7")


@dataclass(frozen=True)
class LongNumber:
    """13 digits, as they were written."""

    text: str

    @property
    def digits(self) -> str:
        return re.sub(r"\D", "", ascii_digits(self.text))

    @property
    def is_grouped_as_on_the_card(self) -> bool:
        return list(map(len, re.findall(r"\d+", self.text))) == [1, 4, 5, 2, 1]

    @property
    def has_its_own_grouping(self) -> bool:
        return bool(re.match(rf"\d{{2,}}[{DASH}]", self.text))

    @property
    def begins_with_a_year(self) -> bool:
        return self.digits.startswith(YEAR_STARTS)

    @property
    def may_be_a_citizens(self) -> bool:
        *body, check = map(int, self.digits)
        total = sum(digit * (13 - place) for place, digit in enumerate(body))
        passes = (11 - total % 11) % 10 == check
        return self.is_grouped_as_on_the_card or (passes and not self.has_its_own_grouping)


def long_numbers(text: str) -> list[LongNumber]:
    return [LongNumber(found[1]) for found in IN_A_CELL.finditer(text)]


def without_citizen_ids(rows: Rows, *, typed: bool) -> list[list[str]]:
    """`typed` rows are whole lines, in which an ID stands beside its name."""
    pattern = IN_A_LINE if typed else IN_A_CELL
    kept = [list(row) for row in rows]
    columns: dict[int, dict[int, LongNumber]] = {}
    for index, row in enumerate(kept):
        for column, cell in enumerate(row):
            if len(cell) >= 13 and (found := pattern.search(cell)):
                row[column] = rest = " ".join(pattern.sub("", cell).split())
                alone = not re.search(r"\d{4}", rest) if typed else len(rest) < 3
                if alone and len(pattern.findall(cell)) == 1:
                    columns.setdefault(column, {})[index] = LongNumber(found[1])
    for column, numbers in columns.items():
        heading = _heading(rows[: min(numbers)], column)
        own = _student_ids(list(numbers.values()), heading)
        if not heading and _has_shorter_ids([rows[index] for index in numbers]):
            own = {each for each in own if each.has_its_own_grouping or each.begins_with_a_year}
        for index, number in numbers.items():
            if number in own:
                kept[index][column] = rows[index][column]
    return kept


def _heading(above: Rows, column: int) -> str:
    """A heading may take two rows, and shorter IDs may stand between it and the first long one."""
    cells = [row[column] for row in above if column < len(row)]
    return " ".join([cell for cell in cells if cell and not re.search(r"\d{3}", cell)][-2:])


def _has_shorter_ids(rows: Rows) -> bool:
    """Beside the school's own IDs, 13 digits that fail the check are a mistyped citizen ID."""
    return any(
        len({cell for cell in cells if re.fullmatch(r"\d{4,8}", cell)}) == len(rows)
        for cells in zip(*rows, strict=False)
    )


def _student_ids(numbers: Sequence[LongNumber], heading: str) -> set[LongNumber]:
    at_university = bool(UNIVERSITY_HEADING.search(heading))
    if CITIZEN_HEADING.search(heading) and not at_university:
        return set()
    possible = {number for number in numbers if not number.is_grouped_as_on_the_card}
    certain = {number for number in possible if not number.may_be_a_citizens}
    if len(certain) * 2 >= len(set(numbers)):
        # One that passes the check by chance still begins as its classmates' do.
        starts = {number.digits[0] for number in certain}
        return {number for number in possible if len(starts) > 2 or number.digits[0] in starts}
    by_year = {number for number in possible if number.begins_with_a_year}
    if len(by_year) * 3 > len(set(numbers)) * 2 and (at_university or len(by_year) > 1):
        return by_year
    if at_university and len({number.digits[:6] for number in numbers}) == 1:
        return possible
    return {number for number in certain if number.has_its_own_grouping}
