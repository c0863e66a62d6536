"""The students on a sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from gameplay.classroom.codes import ascii_digits
from gameplay.classroom.people.rosters.column_values import mostly, without_title
from gameplay.classroom.people.rosters.columns import Layout, is_canvas
from gameplay.classroom.people.rosters.headings import (
    NAMING,
    Meaning,
    count_headings,
    headings_at,
    key,
    recognise,
)
from gameplay.classroom.people.rosters.non_student_rows import (
    has_gone,
    is_pupil_role,
    is_remark,
    is_signature,
    is_total,
)
from gameplay.classroom.people.rosters.school_ids import ID, id_key
from gameplay.classroom.people.rosters.sheets import Sheet
from gameplay.sheets.limits import MAX_RECORDS, SheetError, lost_letters, too_many_rows

MAX_NAME = 150
MAX_ID = 64
MAX_NUMBER = 2**31 - 1
NOTHING = re.compile(r"[-–—.]*|#?n/a|null|none|nan|ไม่มี", re.IGNORECASE)
WHOLE_NUMBER = re.compile(r"([1-9]\d{0,2}(?:[,. '’]\d{3})+|\d+)(?:[.．]0+|,00?)?")
ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)
FORMULA_ERROR = re.compile(r"#(?:REF!|VALUE!|NAME\?|N/A|DIV/0!|#+)")
DECIMAL = re.compile(r"-?\d*[.,]?\d+")
NUMBERED_SECTION = re.compile(r"\d\. \D+")
LOG_HEADING = re.compile("timestamp|jointime|timejoined|ประทับเวลา|เวลาเข้าร่วม")
SUFFIX = re.compile(r"[JS]r\.?|II|III|IV")


@dataclass(frozen=True)
class Listed:
    name: str
    id: str | None
    number: int | None
    row: int


@dataclass(frozen=True)
class Line:
    """A filled row, numbered as in the spreadsheet, with its cells gathered by meaning."""

    row: int
    cells: Sequence[str]
    texts: dict[Meaning, str]

    def __getitem__(self, meaning: Meaning) -> str:
        return self.texts.get(meaning, "")

    @property
    def name(self) -> str:
        parts = (self[Meaning.GIVEN], self[Meaning.FAMILY])
        return self[Meaning.NAME] or " ".join(part for part in parts if part.strip("-"))

    @property
    def is_keyed(self) -> bool:
        """With an ID or a seat number, a row is a pupil's whatever the name looks like."""
        school_id = self[Meaning.ID]
        has_id = any(map(str.isdecimal, school_id)) and school_id.count(" ") < 2
        return has_id or self[Meaning.NUMBER].strip("(.)")[:1].isdecimal()


def read_students(sheet: Sheet, layout: Layout) -> list[Listed]:
    if {Meaning.NAME, Meaning.GIVEN}.isdisjoint(layout.meanings):
        raise SheetError(
            _("No column of names was found. Head it “Name”, or choose it in the preview.")
        )
    headings = headings_at(sheet.rows, layout.header_row)
    lines = list(_pupils(list(_lines(sheet, layout)), headings))
    family_first = is_canvas(headings) or mostly(
        [line[Meaning.NAME] for line in lines], lambda name: re.search("[A-Za-z].*, ", name)
    )
    is_log = any(LOG_HEADING.fullmatch(key(heading)) for heading in headings)
    students = _once_each(
        [Listed(_name(line, family_first), _id(line), _number(line), line.row) for line in lines],
        [_identity(line, is_log) for line in lines],
    )
    if not students:
        raise SheetError(_("No students were found in the list."))
    if len(students) > MAX_RECORDS:
        raise too_many_rows()
    return students


def _lines(sheet: Sheet, layout: Layout) -> Iterator[Line]:
    start = 0 if layout.header_row is None else layout.header_row + 1
    above = set(sheet.rows[:start])  # Printed lists repeat these on every page.
    # A file with its headings in a # comment also comments out students who have left.
    commented = bool(start) and bool(
        re.match("# ?[A-Za-z].{4}", "".join(sheet.rows[start - 1][:1]))
    )
    for index, cells in enumerate(sheet.rows[start : _end(sheet, layout, start)], start):
        if cells and cells not in above and not (commented and cells[0].startswith("#")):
            texts: dict[Meaning, str] = {}
            for meaning, cell in zip(layout.meanings, cells, strict=False):
                if cell and meaning in NAMING:
                    texts[meaning] = f"{texts.get(meaning, '')} {cell}".strip()
                elif not NOTHING.fullmatch(cell):
                    texts.setdefault(meaning, re.sub(r"^#(?=[\w.@-]+$)", "", cell))
            yield Line(index + 1, cells, texts)


def _end(sheet: Sheet, layout: Layout, start: int) -> int:
    """A report may go on, after a gap, to another table with other columns."""
    rows = sheet.rows
    own = [recognise(heading) for heading in headings_at(rows, layout.header_row)]
    gap = None
    for index, row in enumerate(rows[start:], start):
        if not row:
            gap = index
        elif gap is not None and sum(map(bool, row)) > 1:
            known = [recognise(cell) for cell in row]
            names = any(heading and heading.meaning in NAMING for heading in known)
            if names and any(own) and row not in rows[:start] and any(rows[start:gap]):
                moved = any(
                    new and old and new.meaning is not old.meaning and meaning is not Meaning.IGNORE
                    for old, new, meaning in zip(own, known, layout.meanings, strict=False)
                )
                if (moved and count_headings(row) > 1) or NUMBERED_SECTION.fullmatch(
                    "".join(rows[index - 1])
                ):
                    return gap
            gap = None
    return len(rows)


def _pupils(lines: list[Line], headings: Sequence[str]) -> Iterator[Line]:
    exported = not {"sourcedid", "usertype"}.isdisjoint(map(key, headings))
    has_levels = any(key(heading).startswith("permission") for heading in headings)
    keyed = [line.row for line in lines if line.is_keyed]
    keys_are_usual = len(keyed) * 2 > len(lines)
    in_footer = False
    for line in lines:
        first = next(cell for cell in line.cells if cell)
        if has_gone(line[Meaning.STATUS]):
            continue
        # WeBWorK gives staff a permission above 0, and marks those who dropped the course D.
        if has_levels and (re.match("[1-9]", line[Meaning.ROLE]) or line[Meaning.STATUS] == "D"):
            continue
        if not is_pupil_role(line[Meaning.ROLE], only_known=exported):
            continue
        if _is_total(line, first):
            in_footer = bool(keyed) and line.row > keyed[-1]
        elif line.is_keyed:
            if without_title(line.name) or ID.fullmatch(ascii_digits(line[Meaning.ID])):
                yield line  # Otherwise it is a spare, numbered line.
        elif is_signature(first) or is_signature(line.name):
            # What follows is the signer's name, unless the list goes on to another page.
            in_footer = line.row > keyed[-1] if keyed else line in lines[-3:]
        elif not in_footer and not _is_aside(line, first, keys_are_usual):
            yield line


def _is_total(line: Line, first: str) -> bool:
    if not line.is_keyed:
        return is_total(first) or any(is_total(line[meaning]) for meaning in (*NAMING, Meaning.ID))
    # A count or a date may fall in the column of IDs.
    nameless = not any(map(str.isalpha, line.name))
    return is_total(line.name) or (nameless and (is_total(first) or is_remark(first)))


def _is_aside(line: Line, first: str, keys_are_usual: bool) -> bool:
    """Whether a row with no ID or seat number is something other than a pupil who lacks them."""
    name = line.name
    if not any(map(str.isalpha, without_title(name))):
        return "??" not in name
    if is_remark(name) or key(name) in ("studenttest", "teststudent"):
        return True
    if recognise(line[Meaning.ID]) or recognise(line[Meaning.NUMBER]):
        return count_headings(line.cells) > 1
    if first in (line[Meaning.ID], line[Meaning.NUMBER], line[Meaning.TITLE]) and is_remark(first):
        return True
    if first.endswith(":"):
        return True
    alone = sum(map(bool, line.cells)) == 1
    return keys_are_usual and alone and (any(map(str.isdecimal, name)) or name.count(" ") > 5)


def _name(line: Line, family_first: bool) -> str:
    name = line.name
    parts = [part.strip() for part in name.split(",")]
    plain = [part for part in parts if not SUFFIX.fullmatch(part)]
    if family_first and len(plain) == 2:
        suffixes = [part for part in parts if part not in plain]
        name = " ".join([plain[1], plain[0], *suffixes]).strip()
    name = without_title(name, title_apart=bool(line[Meaning.TITLE]))
    if "??" in name or "\ufffd" in name:
        raise lost_letters(line.row)
    if not any(map(str.isalpha, name)) or FORMULA_ERROR.search(name):
        raise SheetError(
            _("Row %(row)s has no name. Fill it in, or delete the row.") % {"row": line.row}
        )
    if len(name) > MAX_NAME:
        raise SheetError(
            _("The name in row %(row)s is longer than 150 characters.") % {"row": line.row}
        )
    return name


def _id(line: Line) -> str | None:
    text = ascii_digits(line[Meaning.ID])
    if ROUNDED.fullmatch(text) or FORMULA_ERROR.fullmatch(text):
        raise SheetError(
            _("The spreadsheet has spoilt the ID in row %(row)s (%(id)s). Enter it again as text.")
            % {"row": line.row, "id": text[:MAX_ID]}
        )
    if whole := WHOLE_NUMBER.fullmatch(text):
        text = re.sub(r"\D", "", whole[1])
    if len(text) > MAX_ID:
        raise SheetError(
            _("The ID in row %(row)s is longer than 64 characters.") % {"row": line.row}
        )
    return text or None


def _number(line: Line) -> int | None:
    text = line[Meaning.NUMBER]
    if not text:
        return None
    whole = WHOLE_NUMBER.fullmatch(text.strip("(.) "))
    if not whole and not DECIMAL.fullmatch(text):
        return None  # Such as 14C, a place in a room.
    if not whole:
        raise SheetError(
            _("The seat number in row %(row)s is not a whole number: %(number)s")
            % {"row": line.row, "number": text[:40]}
        )
    digits = re.sub(r"\D", "", whole[1])
    if len(digits) > 20 or int(digits) > MAX_NUMBER:
        raise SheetError(_("The seat number in row %(row)s is too large.") % {"row": line.row})
    return int(digits)


def _identity(line: Line, is_log: bool) -> str:
    """Two rows with one name and no ID are one person only if this is equal too."""
    address = next((cell for cell in line.cells if "@" in cell[1:]), "")
    return address.casefold() or ("" if is_log else f"row {line.row}")


def _once_each(students: list[Listed], identities: list[str]) -> list[Listed]:
    """One pupil may be listed twice, as for two groups. Two pupils may not share an ID."""
    kept = []
    seen: dict[object, Listed] = {}
    for student, identity in zip(students, identities, strict=True):
        who = id_key(student.id) if student.id else (student.name, student.number, identity)
        first = seen.setdefault(who, student)
        if first is student:
            kept.append(student)
        elif first.name.casefold() != student.name.casefold():
            raise SheetError(
                _("Two students have the same ID, %(id)s, in rows %(first)s and %(row)s.")
                % {"id": student.id, "first": first.row, "row": student.row}
            )
    return kept
