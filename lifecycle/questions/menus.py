"""Choosing options that would suit other parasites too, so that only the name tells the answer."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice
from statistics import fmean

Keys = tuple[str, ...]
MIN_OPTIONS = 3
MOST_TRIED = 200  # For one answer. A site with many hosts would otherwise try millions.


@dataclass(frozen=True)
class Sheet:
    """How one parasite answers one kind of question. A key that is not here may not be shown."""

    answers: Sequence[Keys]
    wrong: Sequence[str]
    size: int = 4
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
    """Those with the most different answers among the peers, who so choose the same ones."""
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
