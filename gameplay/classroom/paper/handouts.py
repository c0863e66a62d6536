"""A test laid out for paper.

Every order comes from a hash of what is asked, and never of the answer. So it is the same at each
printing, survives a corrected key, and tells a student nothing.
"""

import hashlib
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from django.utils.translation import get_language

from gameplay.classroom.models import Form
from lifecycle.questions.papers import Pair
from lifecycle.questions.question import AnswerFormat, Question, Tile, identity, typed

LETTERS = {"th": "กขคงจฉชซฌญฎฏฐฑฒณดตถทธนบปผฝ"}
SHORT_OPTION = 45  # Characters. Two such fit side by side.


@dataclass(frozen=True)
class Printed:
    """A question whose options are in their order on paper."""

    question: Question

    @property
    def options(self) -> list[tuple[str, Tile]]:
        letters = LETTERS.get(get_language() or "", ascii_lowercase)
        return list(zip(letters, self.question.options, strict=False))

    @property
    def right(self) -> list[tuple[str, Tile]]:
        answer = self.question.answer
        if self.question.kind is AnswerFormat.ORDER:
            by_key = {tile.key: (letter, tile) for letter, tile in self.options}
            return [by_key[key] for key in answer]
        return [(letter, tile) for letter, tile in self.options if tile.key in answer]

    @property
    def has_long_options(self) -> bool:
        return any(len(typed(tile.text)) > SHORT_OPTION for tile in self.question.options)


def lay_out(pairs: Sequence[Pair]) -> dict[str, list[Printed]]:
    """By form. A keeps the test's order of questions, and B has another."""
    shuffled = [_shuffled_pair(*pair) for pair in pairs]
    in_b = sorted(shuffled, key=lambda pair: _hash("place", identity(pair[1])))
    if in_b == shuffled:
        in_b.reverse()
    return {
        Form.A.value: [Printed(a) for a, _b in shuffled],
        Form.B.value: [Printed(b) for _a, b in in_b],
    }


def version_of(forms: Mapping[str, Sequence[Printed]]) -> str:
    """A code for what students see. A corrected key does not change it."""
    asked = [each.question for form in forms.values() for each in form]
    seen = [
        (identity(each), each.kind, each.slots, [tile.art for tile in each.pictures])
        for each in asked
    ]
    return f"{_hash(seen) % 16**5:05X}"


def _shuffled_pair(a: Question, b: Question) -> Pair:
    a = _shuffled(a)
    if identity(a) != identity(b):
        return a, _shuffled(b)
    # The same question in both: every option changes its letter, so that copying does not pay.
    turn = 1 + _hash("turn", identity(a)) % (len(a.options) - 1)
    return a, replace(b, options=a.options[turn:] + a.options[:turn])


def _shuffled(question: Question) -> Question:
    seed = identity(question)
    options = sorted(question.options, key=lambda tile: _hash(seed, tile.key))
    return replace(question, options=tuple(options))


def _hash(*parts: object) -> int:
    return int(hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest(), 16)
