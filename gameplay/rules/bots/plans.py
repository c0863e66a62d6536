"""The best way to split a roll among the eggs."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from gameplay.rules.board import DIE_FACES, Path, Square, walks
from gameplay.rules.bots.outlook import Outlook
from gameplay.rules.cards import DriveCard
from gameplay.rules.state import State

SPARE_EGG = 1.5
"""What it is worth to leave an egg unmoved for the extra roll of a Dice card in hand."""


class Leg(NamedTuple):
    """One egg's part in a plan."""

    gain: float
    egg: int
    path: Path
    collects: bool


class Plan(NamedTuple):
    gain: float
    legs: tuple[Leg, ...]


def best_plan(
    state: State, outlooks: Mapping[int, Outlook], roll: int, opened: Square | None = None
) -> Plan:
    """The most valuable use of `roll`, supposing that the square `opened` is no longer closed."""
    closed = state.setup.board.mask(state.closed_to(state.turn) - {opened})
    menus = [_menu(state, outlooks, egg, roll, closed) for egg in state.free_eggs]
    spare_egg = SPARE_EGG if DriveCard.DICE in state.hand else 0.0
    best = Plan(float("-inf"), ())
    for split in _splits(roll, len(menus)):
        gain = spare_egg if 0 in split else 0.0
        legs: list[Leg] = []
        taken: list[Square] = []
        for menu, steps in zip(menus, split, strict=True):
            if steps:
                leg = _first_free(menu[steps], taken)
                gain += leg.gain
                legs.append(leg)
                if leg.collects:
                    taken.append(leg.path[-1])
        if gain > best.gain:
            best = Plan(gain, tuple(legs))
    return best


def mean_gain(state: State, outlooks: Mapping[int, Outlook]) -> float:
    """What a fresh roll is worth on average."""
    return sum(best_plan(state, outlooks, roll).gain for roll in DIE_FACES) / len(DIE_FACES)


def _menu(
    state: State, outlooks: Mapping[int, Outlook], egg: int, roll: int, closed: int
) -> dict[int, list[Leg]]:
    """For each step count, the egg's best moves, down to the first that collects nothing."""
    start, stripes, _ = state.eggs[state.turn][egg]
    prizes, standing = outlooks[stripes].prizes, outlooks[stripes].standing
    worth = {**standing, **prizes}
    menu: dict[int, list[Leg]] = {}
    for steps in range(1 if len(state.free_eggs) > 1 else roll, roll + 1):
        ends = walks(state.setup.board, start)[steps]
        legs = menu[steps] = []
        for end in sorted(ends, key=worth.__getitem__, reverse=True):
            for path, mask in ends[end]:
                if not mask & closed:
                    legs.append(Leg(worth[end] - standing[start], egg, path, end in prizes))
                    break
            if legs and not legs[-1].collects:
                break
    return menu


def _first_free(legs: Sequence[Leg], taken: Sequence[Square]) -> Leg:
    """Two eggs cannot count on the same host. The second move is planned afresh in any case."""
    for leg in legs:
        if leg.path[-1] not in taken:
            return leg
    return legs[0]._replace(gain=0.0)


@cache
def _splits(roll: int, eggs: int) -> tuple[tuple[int, ...], ...]:
    return tuple(split for split in product(range(roll + 1), repeat=eggs) if sum(split) == roll)
