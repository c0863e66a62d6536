"""Lines such as "3. 10234 Ann Lee", which have no separator but spaces."""

import re

from gameplay.classroom.people.rosters.headings import count_headings
from gameplay.classroom.people.rosters.non_student_rows import is_remark, is_total
from gameplay.sheets.limits import Rows

LINE = re.compile(
    r"(?:[-*•·–] ?)?"
    r"(?:(?:เลขที่ ?|[(#])?(?P<number>\d{1,3})(?![\d/]|-\d)(?: ?[.):]| [-–] )? ?)?"
    r"(?:(?P<id>[A-Za-z]{0,3}\d[\d-]{2,}\d) ?(?:[-–:] )?)?"
    r"(?P<name>.*?)"
    r"(?: (?:[-–] )?\(?(?P<late_id>[A-Za-z]{0,3}\d[\d-]{2,}\d)\)?)?"
)
LONGEST_LINE = 300


def is_one_column(rows: Rows) -> bool:
    return len({column for row in rows for column, cell in enumerate(row) if cell}) == 1


def split_typed_lines(rows: Rows) -> Rows:
    """A single column becomes seat number, ID and name, if its lines have those."""
    parts = [_parts("".join(row)) for row in rows]
    filled = [row for row in parts if any(row)]
    # A year at the end of one title does not make a column of IDs.
    has_ids = sum(bool(row[1]) for row in filled) * 2 >= len(filled)
    has_numbers = any(row[0] for row in filled)
    for row, source in zip(parts, rows, strict=True):
        if row[1] and not row[0] and not has_ids:
            row[1:] = ["", "".join(source)]
        elif count_headings([row[2]]) and not row[0] and not row[1]:
            row[:2] = ["#", "ID"]
    has_ids = has_ids or any(row[0].isdecimal() and row[1] for row in parts)
    wanted = (has_numbers, has_ids, True)
    return [[cell for cell, want in zip(row, wanted, strict=True) if want] for row in parts]


def _parts(line: str) -> list[str]:
    found = LINE.fullmatch(line) if len(line) <= LONGEST_LINE else None
    if not found or is_total(line) or (is_remark(line) and not (found["number"] or found["id"])):
        return ["", "", line]
    if found["id"] and found["late_id"]:
        return [found["number"] or "", found["id"], line[found.start("name") :]]
    return [found["number"] or "", found["id"] or found["late_id"] or "", found["name"]]
