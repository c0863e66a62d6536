"""Which row heads a sheet, and what each column means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from gameplay.classroom.people.rosters.column_values import (
    NOT_A_NAME,
    SEAT,
    guess_by_contents,
    guess_names,
    mostly,
)
from gameplay.classroom.people.rosters.headings import (
    BARE_ID,
    NAMING,
    Meaning,
    find_header,
    headings_at,
    key,
    recognise,
)
from gameplay.classroom.people.rosters.school_ids import ID, is_long, likeliest_ids
from gameplay.classroom.people.rosters.sheets import Sheet

Columns = Sequence[Sequence[str]]
NOT_NAMES = re.compile("login|user ?name|section|group|กลุ่ม|ห้อง|ผู้ใช้|ผู้ปกครอง|โรงเรียน", re.IGNORECASE)
SAYS_NAME = re.compile(
    r"ชื่อ|^สมาชิก|^ผู้เข้า|\b(?:nick)?names?\b|^(?:nombres?|nome|namen|naam|apellidos|alumn[oa]s?"
    r"|estudiantes?|élèves?|schüler(?:in)?|members?|players?|people|who|姓名|氏名|名前)$",
    re.IGNORECASE,
)
NO_MARK = re.compile("abs(?:ent)?|sick|excused|none|n/a|ขาด.*|ลา.*|ป่วย|ไม่.*", re.IGNORECASE)
KEYS = frozenset({Meaning.NUMBER, Meaning.ID})
LETTERED_SEAT = re.compile(r"\d{1,3} ?[^\W\d]")


@dataclass(frozen=True)
class Layout:
    """`header_row` is an index into `Sheet.rows`. The students are below it."""

    header_row: int | None
    meanings: tuple[Meaning, ...]


def guess_layout(sheet: Sheet) -> Layout:
    header_row = find_header(sheet.rows)
    columns = sheet.columns(header_row)
    if header_row is None:
        found = guess_by_contents(columns)
        header_row = _unknown_header(sheet, found)
        if header_row is not None:
            found = (
                guess_by_contents(sheet.columns(header_row), _headings(sheet, header_row)) or found
            )
    else:
        found = _by_headings(_headings(sheet, header_row), columns)
    meanings = {column: meaning for meaning, column in found.items()}
    return Layout(
        header_row, tuple(meanings.get(column, Meaning.IGNORE) for column in range(len(columns)))
    )


def describe_columns(sheet: Sheet, layout: Layout) -> list[tuple[str, list[str]]]:
    """Each column's heading, or "", and its first three values."""
    headings, columns = _headings(sheet, layout.header_row), sheet.columns(layout.header_row)
    return [
        (heading, [value for value in values if value][:3])
        for heading, values in zip(headings, columns, strict=True)
    ]


def is_canvas(headings: Sequence[str]) -> bool:
    keys = set(map(key, headings))
    return bool(keys & {"sisuserid", "sisloginid", "studentsisid"}) or keys >= {
        "student",
        "id",
        "section",
    }


def _headings(sheet: Sheet, header_row: int | None) -> list[str]:
    headings = headings_at(sheet.rows, header_row)
    return headings + [""] * (sheet.width - len(headings))


def _by_headings(headings: Sequence[str], columns: Columns) -> dict[Meaning, int]:
    candidates = []
    canvas = is_canvas(headings)
    for column, (text, values) in enumerate(zip(headings, columns, strict=True)):
        heading = recognise(text)
        if not heading or (canvas and key(text) in ("id", "studentid")):  # Canvas's own number.
            continue
        meaning = _confirmed(heading.meaning, values)
        if meaning is not Meaning.IGNORE:
            # If two columns have one heading, the emptier or longer one is the citizen IDs'.
            doubts = (values.count(""), is_long(values)) if meaning is Meaning.ID else ()
            shared = meaning is Meaning.ID and _is_shared(values)
            rank = (meaning is not heading.meaning, not any(values), shared, heading.rank, doubts)
            candidates.append((rank, column, meaning))
    found: dict[Meaning, int] = {}
    for _rank, column, meaning in sorted(candidates):
        found.setdefault(meaning, column)
    return _with_ids_settled(_with_names_settled(found, headings, columns), headings, columns)


def _is_shared(values: Sequence[str]) -> bool:
    filled = [value for value in values if value]
    return len(filled) > 2 and len(set(filled)) * 3 <= len(filled) * 2


def _with_ids_settled(
    found: dict[Meaning, int], headings: Sequence[str], columns: Columns
) -> dict[Meaning, int]:
    if (ids := found.get(Meaning.ID)) is not None:
        names = [columns[found[meaning]] for meaning in NAMING & found.keys()]
        each_once = [row[0] for row in set(zip(columns[ids], *names, strict=True))]
        # A bare "ID" that many students share is their course's or their school's.
        if not (re.fullmatch(BARE_ID, key(headings[ids])) and _is_shared(each_once)):
            return found
        del found[Meaning.ID]
    unknown = {
        column: values
        for column, values in enumerate(columns)
        if column not in found.values()
        and not recognise(headings[column])
        and sum(map(bool, values)) * 2 > len(values)
        and (headings[column] or mostly(values, lambda value: len(value) > 3))
    }
    ids = likeliest_ids(unknown, headings)
    return found if ids is None else found | {Meaning.ID: ids}


def _confirmed(meaning: Meaning, values: Sequence[str]) -> Meaning:
    if meaning is Meaning.NUMBER and mostly(values, LETTERED_SEAT.fullmatch):
        return Meaning.IGNORE
    if meaning is Meaning.NUMBER and any(values) and not mostly(values, SEAT.fullmatch):
        if mostly(values, lambda value: not value.isdecimal() or len(value) < 5):
            # Long lists count past 999; anything else under "No." is no seat number.
            return meaning if any(value[:1].isdecimal() for value in values) else Meaning.IGNORE
        return Meaning.ID if mostly(values, ID.fullmatch) else Meaning.IGNORE
    if meaning is Meaning.ID and mostly(values, lambda value: value.startswith("Participant ")):
        return Meaning.IGNORE  # Moodle's grading worksheet has its own numbers there.
    return meaning


def _with_names_settled(
    found: dict[Meaning, int], headings: Sequence[str], columns: Columns
) -> dict[Meaning, int]:
    names = {meaning: found.pop(meaning) for meaning in NAMING & found.keys()}
    if Meaning.GIVEN in names and Meaning.FAMILY in names:
        if Meaning.NAME in names and not any(columns[names[Meaning.GIVEN]]):
            return found | {Meaning.NAME: names[Meaning.NAME]}
        names.pop(Meaning.NAME, None)
        return found | names
    if Meaning.FAMILY in names:
        for column, heading in enumerate(headings):  # Beside a family name, ชื่อ is the given name.
            known = recognise(heading)
            if known and known.meaning is Meaning.NAME and not _says_full(heading):
                return found | {Meaning.GIVEN: column, Meaning.FAMILY: names[Meaning.FAMILY]}
    if not names:
        free = [
            () if column in found.values() or NOT_NAMES.search(headings[column]) else values
            for column, values in enumerate(columns)
        ]
        return guess_names(free) | found
    meaning = next(m for m in (Meaning.NAME, Meaning.GIVEN, Meaning.FAMILY) if m in names)
    start = end = names[meaning]
    # One heading merged over the title, the given name and the family name.
    while end + 1 < len(headings) and headings[end + 1] in ("", headings[start]):
        end += 1
    spanned = [values if start <= column <= end else () for column, values in enumerate(columns)]
    parts = guess_names(spanned) if end > start else {}
    if Meaning.FAMILY in parts or Meaning.TITLE in parts:
        return {m: column for m, column in found.items() if not start <= column <= end} | parts
    return found | {meaning: start}


def _says_full(heading: str) -> bool:
    return any(word in key(heading) for word in ("full", "สกุล", "เต็ม", "surname", "last"))


def _unknown_header(sheet: Sheet, found: dict[Meaning, int]) -> int | None:
    """Headings in words we do not know still stand out, by being unlike the rows below."""
    return _above_numbers(sheet, found) if found.keys() & KEYS else _unlike_the_rest(sheet, found)


def _above_numbers(sheet: Sheet, found: dict[Meaning, int]) -> int | None:
    keys = [found[meaning] for meaning in KEYS & found.keys()]
    header_row = None
    for index, row in enumerate(sheet.rows):
        cells = [row[column] for column in keys if column < len(row) and row[column]]
        if any(SEAT.fullmatch(cell) or ID.fullmatch(cell) for cell in cells):
            return header_row
        if cells and sum(map(bool, row)) > 1:
            header_row = index
    return None


def _unlike_the_rest(sheet: Sheet, found: dict[Meaning, int]) -> int | None:
    names = {found[meaning] for meaning in NAMING & found.keys()}
    filled = [index for index, row in enumerate(sheet.rows) if row]
    if not names or len(filled) < 2:
        return None
    wide = [index for index in filled if sum(map(bool, sheet.rows[index])) > 1]
    first = (wide if len(wide) * 2 > len(filled) else filled)[0]  # A title fills one cell.
    for column, (cell, values) in enumerate(
        zip(sheet.rows[first], sheet.columns(first), strict=False)
    ):
        below = [value for value in values if value]
        if column in names:
            if below and SAYS_NAME.search(cell):
                return first
        elif len(below) > 1 and _heads(cell, below):
            return first
    return None


def _heads(cell: str, below: Sequence[str]) -> bool:
    """A word above nothing but numbers, addresses or stock values such as M and F."""
    plain = [
        bool(re.search(r"[\d@]", text) or NOT_A_NAME.fullmatch(text)) for text in (cell, *below)
    ]
    is_word = len(cell) > 2 and any(map(str.isalpha, cell)) and not NO_MARK.fullmatch(cell)
    return is_word and not plain[0] and all(plain[1:])
