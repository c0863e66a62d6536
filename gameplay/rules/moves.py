"""Moving one egg: what is allowed, and what follows (rules 4.3 to 5.6)."""

from __future__ import annotations

from gameplay.rules.board import Path, Square
from gameplay.rules.ending import note_finisher
from gameplay.rules.errors import RuleError, Violation
from gameplay.rules.landing import Collects, Settles, landing
from gameplay.rules.state import EGGS_PER_PLAYER, Drug, Egg, Phase, State


def move(state: State, egg: int, path: Path) -> State:
    _check_egg(state, egg)
    _check_length(state, len(path))
    check_path(state, state.eggs[state.turn][egg].square, path)
    steps_left = state.steps_left - len(path)
    return land(state, egg, path[-1])._replace(
        steps_left=steps_left,
        moved=state.moved | {egg},
        phase=Phase.MOVING if steps_left else Phase.SPENT,
    )


def allowed_steps(state: State) -> range:
    """How long the next move may be."""
    fewest = state.steps_left if len(state.free_eggs) == 1 else 1
    return range(max(fewest, 1), state.steps_left + 1)


def _check_egg(state: State, egg: int) -> None:
    if state.phase is Phase.ROLL:
        raise RuleError(Violation.ROLL_FIRST)
    if state.phase is Phase.SPENT:
        raise RuleError(Violation.ROLL_SPENT)
    if egg not in range(EGGS_PER_PLAYER):
        raise RuleError(Violation.NO_SUCH_EGG)
    if state.eggs[state.turn][egg].settled:
        raise RuleError(Violation.EGG_SETTLED)
    if egg in state.moved:
        raise RuleError(Violation.EGG_ALREADY_MOVED)


def _check_length(state: State, steps: int) -> None:
    if steps == 0:
        raise RuleError(Violation.EMPTY_PATH)
    if steps > state.steps_left:
        raise RuleError(Violation.TOO_MANY_STEPS)
    if steps not in allowed_steps(state):
        raise RuleError(Violation.LAST_EGG_TAKES_ALL)


def check_path(state: State, start: Square, path: Path) -> None:
    neighbours = state.setup.board.neighbours
    closed = state.closed_to(state.turn)
    visited = [start]
    for square in path:
        if square not in neighbours:
            raise RuleError(Violation.OFF_THE_BOARD, square)
        if square not in neighbours[visited[-1]]:
            raise RuleError(Violation.NOT_A_STEP, square)
        if square in visited:
            raise RuleError(Violation.SQUARE_REVISITED, square)
        if square in state.locks:
            raise RuleError(Violation.BLOCKED_BY_LOCK, square)
        if square in closed:
            raise RuleError(Violation.BLOCKED_BY_DRUG, square)
        visited.append(square)


def land(state: State, egg: int, square: Square) -> State:
    stripes = state.eggs[state.turn][egg].stripes
    match landing(state, egg, square):
        case Collects():
            return _with_egg(state, egg, Egg(square, stripes + 1))._replace(
                locks=state.locks | {square}, drugs=state.drugs - {Drug(square, state.turn)}
            )
        case Settles(host):
            return note_finisher(_with_egg(state, egg, Egg(square, stripes, host)))
        case _:
            return _with_egg(state, egg, Egg(square, stripes))


def _with_egg(state: State, number: int, egg: Egg) -> State:
    eggs = list(state.eggs)
    own = eggs[state.turn]
    eggs[state.turn] = (*own[:number], egg, *own[number + 1 :])
    return state._replace(eggs=tuple(eggs))
