"""A beginner. It knows its cycle, but overlooks chances, ignores points and wastes cards."""

from __future__ import annotations

from random import Random

from gameplay.rules.actions import Action, Draw, End, Move, Play, Roll, Swim
from gameplay.rules.board import Square, distance
from gameplay.rules.cards import DriveCard
from gameplay.rules.offers import destinations, playable_cards
from gameplay.rules.state import Phase, State
from gameplay.rules.swim import MAX_STROKES, swims

OVERLOOKS_A_HOST = 0.2
WANDERS = 0.1
PLAYS_ANY_CARD = 0.25
KNOWS = 0.5


def choose(state: State, rng: Random) -> Action:
    match state.phase:
        case Phase.SWIM:
            return swim(state, earn_strokes(KNOWS, rng), rng)
        case Phase.DRAW:
            return Draw()
        case Phase.ROLL | Phase.REROLL:
            return _rescue(state) or Roll()
        case Phase.ROLLED | Phase.MOVING:
            return _move(state, rng)
        case _:
            return _any_card(state, rng) or End()


def swim(state: State, strokes: int, rng: Random) -> Swim:
    """To wherever brings an egg nearest to a host that it needs."""
    options = [
        (min(distance(square, goal) for goal in goals), rng.random(), egg, path)
        for egg in state.free_eggs
        if (goals := _goals(state, egg))
        for square, path in swims(state, egg, strokes).items()
    ]
    return Swim(strokes, *min(options)[2:]) if options else Swim(strokes)


def _move(state: State, rng: Random) -> Move:
    options = {egg: destinations(state, egg) for egg in state.free_eggs}
    goals = {egg: _goals(state, egg) for egg in options}
    collecting = [
        Move(egg, min(paths.values(), key=len))
        for egg, squares in options.items()
        for square, paths in squares.items()
        if square in goals[egg]
    ]
    if collecting and rng.random() >= OVERLOOKS_A_HOST:
        return rng.choice(collecting)

    # With nothing to collect, it spends the whole roll on one egg and never thinks to split it.
    egg = rng.choice(state.free_eggs)
    paths = [
        paths[state.steps_left] for paths in options[egg].values() if state.steps_left in paths
    ]
    rng.shuffle(paths)
    if goals[egg] and rng.random() >= WANDERS:
        paths.sort(key=lambda path: min(distance(path[-1], goal) for goal in goals[egg]))
    return Move(egg, paths[0])


def _goals(state: State, egg: int) -> list[Square]:
    """Every square where the egg would collect something."""
    needs = state.card.needs(state.eggs[state.turn][egg].stripes)
    if needs is None:
        return [state.setup.island[host] for host in state.card.points if state.room(host)]
    closed = state.closed_to(state.turn)
    tiles = state.setup.intermediate_tiles
    return [square for square, host in tiles.items() if host == needs and square not in closed]


def _rescue(state: State) -> Play | None:
    """Reopen a host, but only once an egg has nowhere left to go."""
    stranded = {
        state.card.needs(state.eggs[state.turn][egg].stripes)
        for egg in state.free_eggs
        if not _goals(state, egg)
    }
    playable = playable_cards(state)
    for card in (DriveCard.ANTILOCK, DriveCard.ANTIDRUG):
        for square in playable.get(card, ()):
            if state.setup.hosts[square] in stranded:
                return Play(card, square)
    return None


def _any_card(state: State, rng: Random) -> Play | None:
    playable = playable_cards(state)
    if not playable or rng.random() >= PLAYS_ANY_CARD:
        return None
    card, squares = rng.choice(list(playable.items()))
    return Play(card, rng.choice(squares) if squares else None)


def earn_strokes(chance: float, rng: Random) -> int:
    """A bot answers no questions, so it earns each stroke by chance (rule 8.6)."""
    return sum(rng.random() < chance for _question in range(MAX_STROKES))
