"""What the player whose turn it is may do now."""

from __future__ import annotations

from collections.abc import Iterator

from gameplay.rules.actions import Action, Draw, End, Move, Play, Roll, Swim
from gameplay.rules.board import Path, Square, walks
from gameplay.rules.cards import DriveCard
from gameplay.rules.drive import why_unplayable
from gameplay.rules.moves import allowed_steps
from gameplay.rules.state import Phase, State
from gameplay.rules.swim import MAX_STROKES, swim_paths


def legal_actions(state: State) -> list[Action]:
    """Every action that `act` accepts, with every path of every move."""
    actions: list[Action] = []
    if state.phase is Phase.SWIM:
        for strokes in range(MAX_STROKES + 1):
            actions.append(Swim(strokes))
            for egg in state.free_eggs:
                actions += [Swim(strokes, egg, path) for path in swim_paths(state, egg, strokes)]
    if state.phase is Phase.DRAW:
        actions.append(Draw())
    if state.phase in (Phase.ROLL, Phase.REROLL):
        actions.append(Roll())
    if state.phase is Phase.SPENT:
        actions.append(End())
    for card, squares in playable_cards(state).items():
        actions += [Play(card, square) for square in squares] or [Play(card)]
    for egg in movable_eggs(state):
        actions += [Move(egg, path) for path in _open_paths(state, egg)]
    return actions


def playable_cards(state: State) -> dict[DriveCard, tuple[Square, ...]]:
    """The cards that can be played now, each with its possible squares. Dice has none."""
    if state.phase not in (Phase.ROLL, Phase.ROLLED, Phase.SPENT):
        return {}
    playable = {}
    for card in DriveCard:
        if why_unplayable(state, card) is None:
            squares = _targets(state, card)
            if squares or card is DriveCard.DICE:
                playable[card] = squares
    return playable


def movable_eggs(state: State) -> tuple[int, ...]:
    return state.free_eggs if state.steps_left else ()


def destinations(state: State, egg: int) -> dict[Square, dict[int, Path]]:
    """Each square that `egg` may land on, with one path for each step count, cheapest first."""
    found: dict[Square, dict[int, Path]] = {}
    if egg in movable_eggs(state):
        for path in _open_paths(state, egg):
            found.setdefault(path[-1], {}).setdefault(len(path), path)
    return found


def _open_paths(state: State, egg: int) -> Iterator[Path]:
    board = state.setup.board
    closed = board.mask(state.closed_to(state.turn))
    by_length = walks(board, state.eggs[state.turn][egg].square)
    for steps in allowed_steps(state):
        for alternatives in by_length[steps].values():
            yield from (walk.path for walk in alternatives if not walk.mask & closed)


def _targets(state: State, card: DriveCard) -> tuple[Square, ...]:
    drugged = {drug.square for drug in state.drugs}
    match card:
        case DriveCard.DRUG:
            squares = state.setup.intermediate_tiles.keys() - drugged - state.locks
        case DriveCard.ANTIDRUG:
            squares = drugged
        case DriveCard.ANTILOCK:
            squares = set(state.locks)
        case _:
            squares = set()
    return tuple(sorted(squares))
