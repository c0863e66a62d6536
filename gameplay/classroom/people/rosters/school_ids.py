"""A school's own student IDs: which spellings are one ID, and which column holds them."""

import re
from collections.abc import Sequence

from gameplay.classroom.people.rosters.citizen_ids import CITIZEN_HEADING, YEAR_STARTS

ID = re.compile(r"(?!\d{4}-\d\d-\d\d$)(?=.*\d)#?[A-Za-z\d][A-Za-z\d-]{2,}(?:\.0+)?")
DATE_OR_PHONE = re.compile(r"\d\d?-\w{1,3}-(?:\d\d){1,2}|0[689]\d?-?\d{3,4}-?\d{4}")
AS_A_NUMBER = re.compile(r"[1-9]\d{0,2}(?:[,. ]\d{3})+|\d[.,]\d+E\+\d+", re.IGNORECASE)
YEAR = re.compile(r"(?:19|20|25)\d\d")
SOUNDS_LIKE_AN_ID = re.compile(r"id\b|\b(?:n[or]|num\w*)\b|#|code|matr|รหัส|เลข", re.IGNORECASE)
OF_SOMETHING_ELSE = re.compile(
    r"section|course|class|enrol+(?:ment)? ?code|crn|term|room|group|team|school|subject|year|date"
    r"|birth|dob|phone|mobile|\btel|zip|post|score|mark|point|total|grade|pass|\bpin\b|login"
    r"|user ?name|canvas|uuid|sourced|parent|guardian|locker|seat"
    r"|วิชา|ห้อง|ชั้น|กลุ่ม|โรงเรียน|สาขา|คณะ|โทร|เบอร์|ไปรษณีย์|บ้าน|เกิด|คะแนน|ผ่าน|ผู้ปกครอง|บัญชี",
    re.IGNORECASE,
)


def id_key(school_id: str) -> str:
    """Equal for 00731 and 731, which is what Excel makes of it, and for s26 and S26."""
    if re.fullmatch(r"\d(?:[ -]?\d){12}", school_id):  # A university's, with or without its groups.
        school_id = re.sub(r"\D", "", school_id)
    return school_id.casefold().lstrip("0") or school_id[:1]


def better_formed(stored: str, listed: str) -> str:
    """Of two spellings of one ID, the one that has not lost its zeros or its groups."""
    return max(stored, listed, key=len)


def is_long(values: Sequence[str]) -> bool:
    """Beside another column of IDs, these are more likely mistyped citizen IDs."""
    return any(
        len(value) == 13 and value.isdecimal() and not value.startswith(YEAR_STARTS)
        for value in values
    )


def likeliest_ids(columns: dict[int, Sequence[str]], headings: Sequence[str]) -> int | None:
    """Of columns with no known heading, the one whose values look most like a student's own."""
    ranks = {}
    for column, values in columns.items():
        heading = headings[column].replace("_", " ") if column < len(headings) else ""
        filled = [value for value in values if value]
        ids = [
            value
            for value in filled
            if (ID.fullmatch(value) or (heading and AS_A_NUMBER.fullmatch(value)))
            and not DATE_OR_PHONE.fullmatch(value)
        ]
        if len(ids) * 2 <= len(filled) or len(set(filled)) * 3 <= len(filled) * 2:
            continue
        if OF_SOMETHING_ELSE.search(heading) or CITIZEN_HEADING.search(heading):
            continue
        named, shortest = bool(SOUNDS_LIKE_AN_ID.search(heading)), min(map(len, ids))
        if named or not heading or (shortest > 3 and not all(map(YEAR.fullmatch, ids))):
            # A section's code may differ from row to row too, but there are fewer to number.
            ranks[column] = (not is_long(ids), len(set(ids)), named, shortest)
    return max(ranks, key=ranks.__getitem__, default=None)
