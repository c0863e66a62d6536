"""What the forms of question share: one right option among a few wrong ones."""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from random import Random
from typing import TypeVar

from lifecycle.questions.question import AnswerFormat, Text, Tile

MAX_OPTIONS = 4
T = TypeVar("T")


@dataclass(frozen=True)
class Draft:
    """A question before its options are shuffled and the bank names its fact and form."""

    prompt: Text
    pictures: Sequence[Tile]
    right: Sequence[Tile]
    """One tile, one for each slot, or all that are to be ticked."""
    wrong: Sequence[Tile]
    explanation: Text
    anchor: str
    kind: AnswerFormat = AnswerFormat.ONE
    slots: Sequence[Text] = ()


Form = Callable[[Random], Draft]
"""One way to ask a fact. Making a form only checks that it is safe; calling it finds the words."""


def some(rng: Random, pool: Sequence[T], room: int = MAX_OPTIONS - 1) -> list[T]:
    return rng.sample(pool, max(0, min(room, len(pool))))


def with_one_of(rng: Random, pool: Sequence[T], tempting: Container[T]) -> list[T]:
    """Wrong answers with a tempting one among them, where there is one."""
    first = some(rng, [item for item in pool if item in tempting], 1)
    rest = [item for item in pool if item not in first]
    return first + some(rng, rest, MAX_OPTIONS - 1 - len(first))
