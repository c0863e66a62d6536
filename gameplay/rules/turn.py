"""The heart of the engine: a state and an event give the next state."""

from __future__ import annotations

from gameplay.rules import drive, ending, moves, swim
from gameplay.rules.board import DIE_FACES
from gameplay.rules.errors import RuleError, Violation
from gameplay.rules.events import Bell, Drew, Ended, Event, Halt, Moved, Played, Rolled, Swam
from gameplay.rules.state import Ending, Phase, State


def apply(state: State, event: Event) -> State:
    """The state after `event`. Raises `RuleError` if the event is illegal."""
    if state.over:
        raise RuleError(Violation.GAME_OVER)
    if isinstance(event, Bell):
        return ending.ring_bell(state)
    if isinstance(event, Halt):
        return ending.finish(state, Ending.HALT)

    if event.player != state.turn:
        raise RuleError(Violation.NOT_YOUR_TURN)
    if isinstance(event, Swam):
        return swim.swim(state, event.strokes, event.egg, event.path)
    if state.phase is Phase.SWIM:
        raise RuleError(Violation.SWIM_FIRST)
    if state.phase is Phase.DRAW and not isinstance(event, Drew):
        raise RuleError(Violation.DRAW_FIRST)
    if state.phase is Phase.REROLL and not isinstance(event, Rolled):
        raise RuleError(Violation.DICE_NEEDS_ROLL)

    match event:
        case Drew():
            return drive.draw(state, event.card)
        case Played():
            return drive.play(state, event.card, event.square)
        case Rolled():
            return _roll(state, event.value)
        case Moved():
            return moves.move(state, event.egg, event.path)
        case Ended():
            return _end_turn(state)


def _roll(state: State, value: int) -> State:
    if state.phase not in (Phase.ROLL, Phase.REROLL):
        raise RuleError(Violation.ALREADY_ROLLED)
    if value not in DIE_FACES:
        raise RuleError(Violation.NOT_A_DIE_FACE)
    return state._replace(phase=Phase.ROLLED, roll=value, steps_left=value)


def _end_turn(state: State) -> State:
    if state.phase is Phase.ROLL:
        raise RuleError(Violation.ROLL_FIRST)
    if state.phase is not Phase.SPENT:
        raise RuleError(Violation.STEPS_LEFT)
    return ending.pass_turn(state)
