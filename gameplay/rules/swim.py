"""The swim that opens each turn of the challenge game (rules 8.1 to 8.4)."""

from __future__ import annotations

from gameplay.rules.board import Path, Square, walks
from gameplay.rules.ending import pass_turn
from gameplay.rules.errors import RuleError, Violation
from gameplay.rules.moves import check_path, land
from gameplay.rules.state import EGGS_PER_PLAYER, Phase, State

MAX_STROKES = 3


def swim(state: State, strokes: int, egg: int | None, path: Path) -> State:
    if state.phase is not Phase.SWIM:
        raise RuleError(Violation.NO_SWIM_NOW)
    if strokes not in range(MAX_STROKES + 1):
        raise RuleError(Violation.NOT_A_STROKE_COUNT)
    if egg is not None or path:
        state = _move(state, strokes, egg, path)
    return pass_turn(state) if state.is_out(state.turn) else state._replace(phase=Phase.DRAW)


def swims(state: State, egg: int, strokes: int) -> dict[Square, Path]:
    """Each square to which `egg` may swim, with a shortest way there."""
    if state.phase is not Phase.SWIM or egg not in state.free_eggs:
        return {}
    found: dict[Square, Path] = {}
    for path in swim_paths(state, egg, strokes):
        found.setdefault(path[-1], path)
    return found


def swim_paths(state: State, egg: int, strokes: int) -> list[Path]:
    """Every open path, the shortest first."""
    board = state.setup.board
    closed = board.mask(state.closed_to(state.turn))
    by_length = walks(board, state.eggs[state.turn][egg].square)
    return [
        walk.path
        for steps in range(1, strokes + 1)
        for ways in by_length[steps].values()
        for walk in ways
        if not walk.mask & closed
    ]


def _move(state: State, strokes: int, egg: int | None, path: Path) -> State:
    if egg is None or egg not in range(EGGS_PER_PLAYER):
        raise RuleError(Violation.NO_SUCH_EGG)
    swimmer = state.eggs[state.turn][egg]
    if swimmer.settled:
        raise RuleError(Violation.EGG_SETTLED)
    if not path:
        raise RuleError(Violation.EMPTY_PATH)
    if len(path) > strokes:
        raise RuleError(Violation.TOO_FEW_STROKES)
    check_path(state, swimmer.square, path)
    return land(state, egg, path[-1])
