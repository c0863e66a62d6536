"""A player that plans each egg's route, splits its rolls, and keeps each card for a purpose."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping
from random import Random

from gameplay.rules.actions import Action, Draw, End, Move, Play, Roll, Swim
from gameplay.rules.board import CENTRE, Square, distance
from gameplay.rules.bots.easy import earn_strokes
from gameplay.rules.bots.outlook import Outlook, outlooks, remedy
from gameplay.rules.bots.plans import Plan, best_plan, mean_gain
from gameplay.rules.cards import DriveCard
from gameplay.rules.drive import why_unplayable
from gameplay.rules.state import Phase, State
from gameplay.rules.swim import swims

KNOWS = 0.8
WORTH_A_CARD = 0.2
"""The least gain, in points, for which a card is played rather than kept."""
LONGEST_DETOUR = 8
"""The steps that an egg is reckoned to lose when its last open host is blocked."""


def choose(state: State, rng: Random, knows: float = KNOWS) -> Action:
    """`rng` decides only how many strokes it earns, each with the chance `knows`."""
    match state.phase:
        case Phase.SWIM:
            return swim(state, earn_strokes(knows, rng))
        case Phase.DRAW:
            return Draw()
        case Phase.ROLL | Phase.REROLL:
            # Cards can still be played after the roll, when there is more to go on.
            return Roll()
        case Phase.ROLLED | Phase.MOVING:
            return _use_roll(state)
        case _:
            return _extra_roll(state) or _drug(state) or End()


def swim(state: State, strokes: int) -> Swim:
    """The swim that adds most to an egg's worth, if any adds to it."""
    best, to_beat = Swim(strokes), 0.0
    view = outlooks(state) if strokes else {}
    for egg in state.free_eggs:
        start, stripes, _host = state.eggs[state.turn][egg]
        for square, path in swims(state, egg, strokes).items():
            prizes, standing = view[stripes].prizes, view[stripes].standing
            gain = prizes.get(square, standing[square]) - standing[start]
            if gain > to_beat:
                best, to_beat = Swim(strokes, egg, path), gain
    return best


def _use_roll(state: State) -> Action:
    view = outlooks(state)
    plan = best_plan(state, view, state.steps_left)
    if card := _opening(state, view, plan) or _reroll(state, view, plan):
        return card
    # Collecting drops a Lock, so those moves go last, where they block no other.
    leg = min(plan.legs, key=lambda leg: (leg.collects, -leg.gain))
    return Move(leg.egg, leg.path)


def _opening(state: State, view: Mapping[int, Outlook], plan: Plan) -> Play | None:
    """Antilock or Antidrug, where it makes this very roll worth more."""
    remedies = [card for card in (DriveCard.ANTILOCK, DriveCard.ANTIDRUG) if _can_play(state, card)]
    if not remedies:
        return None
    best, to_beat = None, plan.gain + WORTH_A_CARD
    for square in sorted(state.closed_to(state.turn)):
        card = remedy(state, square)
        if card in remedies and _within_reach(state, view, square):
            gain = best_plan(state, view, state.steps_left, opened=square).gain
            if gain > to_beat:
                best, to_beat = Play(card, square), gain
    return best


def _within_reach(state: State, view: Mapping[int, Outlook], square: Square) -> bool:
    """Whether an egg could collect there now, or has the square right in its way."""
    for number in state.free_eggs:
        egg = state.eggs[state.turn][number]
        outlook = view[egg.stripes]
        steps = distance(egg.square, square)
        if square in outlook.prizes and 0 < steps <= state.steps_left:
            return True
        if (
            steps == 1 < state.steps_left
            and outlook.standing[square] > outlook.standing[egg.square]
        ):
            return True
    return False


def _reroll(state: State, view: Mapping[int, Outlook], plan: Plan) -> Play | None:
    """Replace a poor roll, but only for the last egg: with more, an extra roll is better."""
    if len(state.free_eggs) > 1 or not _can_play(state, DriveCard.DICE):
        return None
    return Play(DriveCard.DICE) if mean_gain(state, view) > plan.gain + WORTH_A_CARD else None


def _extra_roll(state: State) -> Play | None:
    if not _can_play(state, DriveCard.DICE):
        return None
    return Play(DriveCard.DICE) if mean_gain(state, outlooks(state)) > 0 else None


def _drug(state: State) -> Play | None:
    square = best_drug_square(state) if _can_play(state, DriveCard.DRUG) else None
    return Play(DriveCard.DRUG, square) if square else None


def _can_play(state: State, card: DriveCard) -> bool:
    return why_unplayable(state, card) is None


def best_drug_square(state: State) -> Square | None:
    """The host whose loss sends opponents' eggs on the longest detours, if any does."""
    harm: defaultdict[Square, float] = defaultdict(float)
    for opponent in range(len(state.eggs)):
        if opponent != state.turn and not state.is_out(opponent):
            for square, steps in _detours(state, opponent):
                harm[square] += steps
    free = [square for square in harm if state.drug_owner(square) is None]
    return max(free, key=harm.__getitem__, default=None)


def _detours(state: State, player: int) -> list[tuple[Square, float]]:
    """The host that each egg is heading for, and what going to its second choice would cost."""
    card = state.setup.players[player].card
    closed = state.closed_to(player)
    detours: list[tuple[Square, float]] = []
    for egg in state.eggs[player]:
        needs = card.needs(egg.stripes)
        routes = sorted(
            (2 * distance(egg.square, square) + distance(square, CENTRE), square)
            for square, host in state.setup.intermediate_tiles.items()
            if host == needs and square not in closed
        )
        if routes:
            length, square = routes[0]
            detour = (routes[1][0] - length) / 2 if len(routes) > 1 else LONGEST_DETOUR
            # Even with no detour the egg loses a choice; one that is further on matters more.
            detours.append((square, (detour + 1) * (egg.stripes + 1)))
    return detours
