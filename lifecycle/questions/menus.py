"""Choosing the options that a question shows. A menu is one set of options.

A marked question's menu suits other parasites too, so that the options do not tell the answer.
"""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from random import Random
from statistics import fmean
from typing import TypeVar

Keys = tuple[str, ...]
T = TypeVar("T")
MIN_OPTIONS, MAX_OPTIONS = 3, 4
MOST_TRIED = 200  # For one answer. A site with many hosts would otherwise try millions.


@dataclass(frozen=True)
class Sheet:
    """How one parasite answers one kind of question. A key that is not here may not be shown."""

    answers: Sequence[Keys]
    wrong: Sequence[str]
    size: int = MAX_OPTIONS
    always: Keys = ()
    """Wrong keys that every menu shows."""

    @property
    def is_askable(self) -> bool:
        return any(len({*answer, *self.wrong}) >= MIN_OPTIONS for answer in self.answers)

    def menus(self, answer: Keys) -> Iterator[Keys]:
        """The sets of options to which this is the only right answer."""
        fixed = tuple(dict.fromkeys((*answer, *self.always)))
        spare = [key for key in self.wrong if key not in fixed]
        room = max(0, min(self.size - len(fixed), len(spare)))
        if len(fixed) + room >= MIN_OPTIONS:
            for others in islice(combinations(spare, room), MOST_TRIED):
                yield fixed + others

    def answer_to(self, menu: Keys) -> Keys | None:
        """None if this parasite could not be asked with these options."""
        shown = set(menu)
        right = shown.difference(self.wrong)
        return next((keys for keys in self.answers if right <= set(keys) <= shown), None)


def best_menus(sheet: Sheet, answers: Sequence[Keys], peers: Sequence[Sheet]) -> list[Keys]:
    """The menus on which the peers' answers differ most. The peers choose the same menus."""
    variety = {
        menu: len(set(_answers(menu, peers))) for answer in answers for menu in sheet.menus(answer)
    }
    most = max(variety.values(), default=0)
    return [menu for menu, count in variety.items() if count == most]


def worth(sheet: Sheet, menus: Sequence[Keys], peers: Sequence[Sheet]) -> float:
    """How often to ask: more if the options tell little, less if many share the answer."""

    def of(menu: Keys) -> float:
        answers = _answers(menu, peers)
        return len(set(answers)) ** 2 / answers.count(sheet.answer_to(menu) or ())

    return fmean(map(of, menus))


def _answers(menu: Keys, peers: Sequence[Sheet]) -> list[Keys]:
    return [answer for peer in peers if (answer := peer.answer_to(menu))]


def some(rng: Random, pool: Sequence[T], room: int = MAX_OPTIONS - 1) -> list[T]:
    return rng.sample(pool, max(0, min(room, len(pool))))


def with_one_of(rng: Random, pool: Sequence[T], tempting: Container[T]) -> list[T]:
    """Wrong answers with a tempting one among them, where there is one."""
    first = some(rng, [item for item in pool if item in tempting], 1)
    rest = [item for item in pool if item not in first]
    return first + some(rng, rest, MAX_OPTIONS - 1 - len(first))
