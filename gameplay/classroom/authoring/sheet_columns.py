"""Which cell of a spreadsheet's row is the question, an option, the answer and so on."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from django.utils.translation import gettext as _

from gameplay.classroom.authoring.own_questions import as_read
from gameplay.classroom.authoring.sheet_answers import (
    LABEL,
    is_labels,
    kind_named,
    looks_like_answer,
    position,
)
from gameplay.tables.refusals import RefusalError

HEADINGS = {
    "prompt": r"q|questions?( ?text)?|prompt|stem|(ข้อ)?คำถาม|โจทย์|ข้อสอบ",
    "answer": r"((correct|right) ?)?(answers?|ans)( ?key)?|key|correct( ?(option|choice))?"
    r"|เฉลย(คำตอบ)?|(คำตอบ|ข้อ|ตัวเลือก)(ที่)?ถูก(ต้อง)?|(คำ)?ตอบ",
    "kind": r"(question ?)?(kind|type)|(ชนิด|ประเภท|รูปแบบ)(ของ)?(คำถาม|ข้อสอบ)?",
    "explanation": r"(answer ?)?explanation|feedback|reason|rationale|why"
    r"|(คำ)?อธิบาย(เฉลย|คำตอบ|เพิ่มเติม)?|เหตุผล",
    "option": rf"options?|choices?|ตัวเลือก|(option|choice|answer|ตัวเลือก|คำตอบ|ข้อ)? ?(ที่)? ?"
    rf"(?P<label>{LABEL})",
}
REMARK = re.compile(r"(?<=\S) ?\(.{2,}\)$|\(s\)| [-–/] .*")
NUMBERING = re.compile(r"(q|ข้อ|ข้อที่)? ?\d+(\.0*|\))?", re.IGNORECASE)


@dataclass(frozen=True)
class Cells:
    prompt: str
    options: Sequence[str]
    """With the empty ones, so that a letter names the same column in every row."""
    answer: str
    kind: str = ""
    explanation: str = ""


@dataclass(frozen=True)
class Headings:
    columns: dict[str, int]
    options: list[int]
    width: int

    def is_filler(self, row: Sequence[str]) -> bool:
        """A numbered row never filled in, or the letters under a merged "Options"."""
        if any(_at(row, self.columns[role]) for role in ("prompt", "answer")):
            return False
        options = [_at(row, column) for column in self.options]
        return all(not cell or _role(cell)[1] == place for place, cell in enumerate(options))

    def cells(self, row: Sequence[str]) -> Cells:
        if len(row) > self.width:
            raise RefusalError(
                _("“%(cell)s” is in a column with no heading. A comma may have split a cell.")
                % {"cell": row[-1][:60]}
            )
        named = {role: _at(row, column) for role, column in self.columns.items()}
        if is_labels(named.get("explanation", "")):
            raise _split_answer()
        return Cells(options=[_at(row, column) for column in self.options], **named)


def count_headings(row: Sequence[str]) -> int:
    return len({_role(cell)[0] for cell in row} - {"", "option"})


def headings_in(row: Sequence[str], width: int) -> Headings | None:
    """None unless this is a row of headings. `width` is that of the widest row."""
    found = [_role(cell) for cell in row]
    roles = [role for role, _place in found]
    has_lettered_options = (("option", 0), ("option", 1)) in pairwise(found)
    if sum(("prompt" in roles, "answer" in roles, has_lettered_options)) < 2:
        return None
    if roles.count("prompt") != 1 or roles.count("answer") != 1 or "option" not in roles:
        raise RefusalError(
            _(
                "The headings must name one Question column, one Answer column, "
                "and the options' columns, such as A, B, C and D."
            )
        )
    options: list[int] = []
    for column in range(max(width, len(row))):
        # A merged "Options" leaves the headings after it empty.
        is_merged = column - 1 in options and not _at(row, column)
        if _at(roles, column) == "option" or (is_merged and found[options[0]][1] is None):
            options.append(column)
    places = {found[column][1]: column for column in options if column < len(row)}
    if set(places) == set(range(len(options))):
        options = [places[place] for place in range(len(options))]
    elif any(place is not None and options.index(at) != place for place, at in places.items()):
        raise RefusalError(_("The options' headings skip or repeat a letter or a number."))
    columns = {role: roles.index(role) for role in roles if role not in ("", "option")}
    return Headings(columns, options, max(len(row), max(options) + 1))


def without_headings(row: Sequence[str]) -> Cells:
    """Perhaps a number; the question, its options and the answer; perhaps a kind and a reason."""
    cells = list(row)
    while len(cells) > 1 and (not cells[0] or NUMBERING.fullmatch(cells[0])):
        del cells[0]
    prompt, *rest = cells
    filled = [column for column, cell in enumerate(rest) if cell]
    for column in reversed(filled[2:][-3:]):
        if not looks_like_answer(rest[column], rest[:column]):
            continue
        after = [cell for cell in rest[column + 1 :] if cell]
        kind = next(filter(kind_named, after), "")
        words = [cell for cell in after if cell != kind]
        options = [cell for cell in rest[:column] if cell]
        if len(words) > 1:
            break
        if is_labels(options[-1]) and options[-1].isalpha() and len(options[0]) > 3:
            raise _split_answer()
        return Cells(prompt, rest[:column], rest[column], kind, "".join(words))
    raise RefusalError(
        _(
            "No answer was found. Without headings, a row is a question, "
            "its options, then the answer."
        )
    )


def _role(cell: str) -> tuple[str, int | None]:
    """With an option's place, if its heading gives one."""
    if len(cell) <= 100:
        words = REMARK.sub("", as_read(cell).lower()).replace("_", " ").strip(" .:*()")
        for role, pattern in HEADINGS.items():
            if found := re.fullmatch(pattern, words):
                label = found.groupdict().get("label")
                return role, position(label) if label else None
    return "", None


def _at(row: Sequence[str], column: int) -> str:
    return row[column] if column < len(row) else ""


def _split_answer() -> RefusalError:
    return RefusalError(_("The answer seems to be spread over two cells. Put it all in one."))
