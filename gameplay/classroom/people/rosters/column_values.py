"""What a name looks like, and what columns mean by their values where headings do not say."""

import re
from collections.abc import Callable, Sequence

import regex

from gameplay.classroom.people.rosters.headings import Meaning
from gameplay.classroom.people.rosters.school_ids import likeliest_ids

NAME = regex.compile(r"\p{L}[\p{L}\p{M} .,'’‘`´\-()\"]+")
SEAT = re.compile(r"\(?(\d{1,3})(?:[.,]0+|[.)])?")
NOT_A_NAME = re.compile(r"ช|ญ|ชาย|หญิง|m|f|male|female|student|learner|yes|no|active", re.I)
TITLE = re.compile(
    r"เด็กชาย|เด็กหญิง|นางสาว|ด\. ?[ชญ](?:\.| |$)|ด[ชญ](?:\.| |$)|น\. ?ส(?:\.| |$)|นส(?:\.| |$)"
    r"|(?:นาย|นาง|Miss|Master)(?: |$)|(?:Mr|Mrs|Ms)(?:\.| |$)",
    re.IGNORECASE,
)
# In นายิกา a vowel follows that cannot begin a name, so the ย is the name's own.
JOINED_NAI = re.compile(r"นาย(?=[ก-ฮเ-ไ]\S|[A-Za-z])")


def is_title(text: str) -> bool:
    return bool(TITLE.fullmatch(text))


def without_title(name: str, *, title_apart: bool = False) -> str:
    """If the title has a cell of its own, a name that begins with นาย keeps those letters."""
    found = TITLE.match(name) or (None if title_apart else JOINED_NAI.match(name))
    return name[found.end() :].strip() if found else name


def mostly(values: Sequence[str], test: Callable[[str], object]) -> bool:
    filled = [value for value in values if value]
    return sum(bool(test(value)) for value in filled) * 2 > len(filled)


def holds_names(values: Sequence[str]) -> bool:
    return mostly(
        values,
        lambda value: (
            NAME.fullmatch(value) and not is_title(value) and not NOT_A_NAME.fullmatch(value)
        ),
    )


def holds_full_names(values: Sequence[str]) -> bool:
    return mostly(values, lambda value: " " in without_title(value))


def guess_by_contents(
    columns: Sequence[Sequence[str]], headings: Sequence[str] = ()
) -> dict[Meaning, int]:
    found = guess_names(columns)
    if not found:
        return found
    others = {}
    for index, values in enumerate(columns):
        filled = [value for value in values if value]
        if index in found.values() or len(set(filled)) * 3 <= len(filled) * 2:
            continue
        seats = [int(seat[1]) for value in filled if (seat := SEAT.fullmatch(value))]
        leads = index < found.get(Meaning.NAME, found.get(Meaning.GIVEN, 0))
        if len(seats) * 2 > len(filled) and min(seats) < 100:
            # Right of the names, small numbers are marks unless they count up from one.
            if leads or (seats == sorted(set(seats)) and seats[0] == 1):
                found.setdefault(Meaning.NUMBER, index)
        else:
            others[index] = values
    if (ids := likeliest_ids(others, headings)) is not None:
        found[Meaning.ID] = ids
    return found


def guess_names(columns: Sequence[Sequence[str]]) -> dict[Meaning, int]:
    sizes = [sum(map(bool, values)) for values in columns]
    # A nearly empty column holds the sheet's title, not its students.
    full = [index for index, size in enumerate(sizes) if size * 2 >= max(sizes) and size]
    names = [index for index in full if holds_names(columns[index])]
    if not names and len(full) == 1:  # Titles, or names with digits, may outnumber plain names.
        names = [index for index in full if any(map(str.isalpha, "".join(columns[index])))]
    if not names:
        return {}
    titles = [index for index in full if mostly(columns[index], is_title)]
    found = {Meaning.TITLE: titles[0]} if titles else {}
    first, *rest = names
    if not rest or full.index(rest[0]) > full.index(first) + 1 or holds_full_names(columns[first]):
        return found | {Meaning.NAME: first}
    names_the_class = sizes[first] > 1 and len(set(columns[first]) - {""}) == 1
    if names_the_class and holds_full_names(columns[rest[0]]):
        return found | {Meaning.NAME: rest[0]}
    return found | {Meaning.GIVEN: first, Meaning.FAMILY: rest[0]}
