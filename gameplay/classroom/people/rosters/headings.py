"""The words that head a class list's columns, and the row they stand in."""

import re
from collections.abc import Sequence
from enum import StrEnum
from itertools import islice, zip_longest
from typing import NamedTuple

import regex
from django.utils.translation import gettext as _

from gameplay.sheets.limits import Rows


class Meaning(StrEnum):
    """What a column holds."""

    IGNORE = "ignore"
    NAME = "name"
    GIVEN = "given"
    FAMILY = "family"
    ID = "id"
    NUMBER = "number"
    TITLE = "title"
    ROLE = "role"
    STATUS = "status"

    @property
    def label(self) -> str:
        return {
            Meaning.IGNORE: _("Not used"),
            Meaning.NAME: _("Full name"),
            Meaning.GIVEN: _("Given name"),
            Meaning.FAMILY: _("Family name"),
            Meaning.ID: _("Student ID"),
            Meaning.NUMBER: _("Seat number"),
            Meaning.TITLE: _("Name title (left out)"),
            Meaning.ROLE: _("Role (only students are kept)"),
            Meaning.STATUS: _("Status (deleted users are left out)"),
        }[self]


NAMING = frozenset({Meaning.NAME, Meaning.GIVEN, Meaning.FAMILY})

PUPIL = "(?:students?|pupils?|learners?|participants?|attendees?|childs?)"
THAI_PUPIL = "(?:ของ)?(?:นักเรียน|นักศึกษา|นิสิต|ผู้เรียน|นร|นศ)"
BARE_ID = "id|sid|รหัส|schoolid"
# These match headings as `key` writes them. If two columns mean the same, the earlier
# pattern wins.
PATTERNS = [
    (Meaning.ID, f"sisuserid|{PUPIL}?sisid"),
    (Meaning.ID, f"{PUPIL}(?:id(?:number|no)?|number|no|num|code)|admission(?:number|no)"),
    (Meaning.ID, f"(?:เลข|รหัส|หมายเลข|เลขที่)ประจำตัว(?:{THAI_PUPIL})?|(?:เลข|รหัส){THAI_PUPIL}"),
    (Meaning.ID, "id(?:number|no)|หมายเลขid|หมายเลขไอดี|orgdefinedid|matricule|matrikelnummer"),
    (Meaning.ID, "identifier"),
    (Meaning.ID, BARE_ID),
    (Meaning.ID, "userid"),
    (Meaning.NUMBER, f"เลขที่(?:{THAI_PUPIL}|นั่ง|ในห้อง)?|(?:seat|roll|class)(?:number|no)|seat"),
    (Meaning.NUMBER, "ลำดับ(?:ที่)?|ที่|no|nr|num|number|#|№"),
    (Meaning.GIVEN, f"{PUPIL}?(?:first|given|fore)names?|first|given|fname|ชื่อจริง|ชื่อต้น|ชื่อตัว"),
    (Meaning.GIVEN, f"{PUPIL}first|{PUPIL}?first(?:name)?(?:and)?middle(?:names?)?"),
    (Meaning.GIVEN, "vorname|prénom"),
    (Meaning.FAMILY, f"{PUPIL}?(?:last|family|sur)names?|{PUPIL}?last|family|lname|nachname"),
    (Meaning.FAMILY, f"(?:นาม)?สกุล(?:{THAI_PUPIL})?"),
    (Meaning.NAME, f"(?:คำนำหน้า)?ชื่อ(?:จริง|{THAI_PUPIL})?(?:และ)?(?:นาม)?สกุล(?:{THAI_PUPIL})?"),
    (Meaning.NAME, f"{PUPIL}?fullnames?|(?:first)?name(?:and)?(?:sur|last|family)name|ชื่อเต็ม"),
    (Meaning.NAME, f"{PUPIL}?names?|names?of(?:the)?{PUPIL}|(?:ราย)?ชื่อ(?:{THAI_PUPIL})?"),
    (Meaning.NAME, f"{PUPIL}|{THAI_PUPIL}|(?:display|sortable)name|last(?:name)?first(?:name)?"),
    (Meaning.TITLE, "คำนำหน้า(?:ชื่อ|นาม)?|คำนำ|(?:name)?(?:title|prefix)|salutation"),
    (Meaning.ROLE, "roles?|usertype|บทบาท|permission(?:level)?"),
    (Meaning.STATUS, "(?:enrol+ment)?status|สถานะ|สถานภาพ"),
]
VOCABULARY = [(meaning, re.compile(pattern)) for meaning, pattern in PATTERNS]
KOLIBRI_CODE = re.compile(r"\((FULL_NAME|IDENTIFIER|USER_TYPE|UUID|USERNAME)\)", re.IGNORECASE)
SOMEONE_ELSE = re.compile("ผู้ปกครอง|บิดา|มารดา|ครู|ที่อยู่|guardian|parent|father|mother|contact", re.I)
COMMENT_LABEL = re.compile(r"^#[^:]*:(?=.)")  # As in "# Field order: student_id".
NOT_A_LETTER = regex.compile(r"[^\p{L}\p{M}\p{N}]")
SEARCHED_ROWS = 50


class Heading(NamedTuple):
    rank: int
    meaning: Meaning


def key(text: str) -> str:
    """A heading without its case, spaces and punctuation."""
    if code := KOLIBRI_CODE.search(text):  # Kolibri translates all but the code in brackets.
        text = code[1]
    text = COMMENT_LABEL.sub("", text)
    return NOT_A_LETTER.sub("", text.casefold().replace("ํา", "ำ")) or text


def recognise(text: str) -> Heading | None:
    if not text or len(text) > 80 or SOMEONE_ELSE.search(text):
        return None
    # A heading may come in two languages, or with a remark: "ชื่อ / Name", "Name (English)".
    first, *others = re.split(r"[(/]|(?<=[ก-๎]) (?=[A-Za-z])", text)
    for wording in (text, first, *(others if re.search("[ก-๎]", first) else ())):
        if heading := _exactly(wording.strip()):
            return heading
    return None


def count_headings(row: Sequence[str]) -> int:
    return len(_meanings(row))


def find_header(rows: Rows) -> int | None:
    """The index of the row of headings; of the lower one, if there are two."""
    filled = islice((index for index, row in enumerate(rows) if any(row)), SEARCHED_ROWS)
    scores = {index: _score(rows, index) for index in filled}
    best = max(scores, key=scores.__getitem__, default=None)
    if best is None or not scores[best]:
        return None
    below = rows[best + 1] if best + 1 < len(rows) else ()
    parts = _meanings(below) & {Meaning.GIVEN, Meaning.FAMILY, Meaning.TITLE}
    return best + 1 if parts or _splits(rows[best], below) else best


def headings_at(rows: Rows, header_row: int | None) -> list[str]:
    """Each column's heading. Merged cells have their text in the top left one only."""
    if header_row is None or not 0 <= header_row < len(rows):
        return []
    upper = rows[header_row - 1] if header_row else ()
    if not count_headings(upper) or any(cell.endswith(":") for cell in upper):
        return list(rows[header_row])
    headings = []
    group = ""
    for above, below in zip_longest(upper, rows[header_row], fillvalue=""):
        group = above or group
        if below and SOMEONE_ELSE.search(group) and count_headings(upper) > 1:
            headings.append(f"{group} {below}")
        elif _exactly(both := f"{above} {below}".strip()):
            headings.append(both)
        else:
            headings.append(below or above)
    return headings


def _exactly(text: str) -> Heading | None:
    plain = key(text)
    for rank, (meaning, pattern) in enumerate(VOCABULARY):
        if pattern.fullmatch(plain):
            return Heading(rank, meaning)
    return None


def _meanings(row: Sequence[str]) -> set[Meaning]:
    return {heading.meaning for cell in row if (heading := recognise(cell.strip()))}


def _splits(upper: Sequence[str], lower: Sequence[str]) -> bool:
    """Whether a heading runs over both rows, as เลข above ประจำตัว does."""
    return any(
        a and b[:1].isalpha() and key(a + b) != key(a) and _exactly(a + b)
        for a, b in zip(upper, lower, strict=False)
    )


def _score(rows: Rows, index: int) -> int:
    # "Student" or "No" is a value, not a heading, where it runs down a column.
    near = [*rows[max(index - 2, 0) : index], *rows[index + 1 : index + 3]]
    meanings = _meanings(rows[index])
    if len(meanings) < 3:
        others = [row for row in near if row != rows[index]]
        meanings = _meanings(
            [
                cell
                for column, cell in enumerate(rows[index])
                if not any(cell in row[column : column + 1] for row in others)
            ]
        )
    if len(meanings) == 1 and rows[index] and any(map(str.isdecimal, rows[index][:1])):
        return 0
    if meanings & NAMING:
        return len(meanings) + 1
    return len(meanings) if Meaning.ID in meanings or len(meanings) > 1 else 0
