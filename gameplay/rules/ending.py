"""Passing the turn on, ending the game, and naming the winner (rules 7.1 to 7.4)."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

from gameplay.rules.state import Ending, Phase, State, opening_phase


class Victory(StrEnum):
    MOST_POINTS = "most_points"
    FIRST_TO_FINISH = "first_to_finish"
    SHARED = "shared"


@dataclass(frozen=True)
class Result:
    scores: tuple[int, ...]
    winners: tuple[int, ...]
    victory: Victory
    ending: Ending


def result(state: State) -> Result | None:
    """Who won and why, or None while the game goes on."""
    if state.ending is None:
        return None
    scores = state.scores
    leaders = tuple(player for player, score in enumerate(scores) if score == max(scores))
    if len(leaders) == 1:
        return Result(scores, leaders, Victory.MOST_POINTS, state.ending)
    for player in state.finishers:
        if player in leaders:
            return Result(scores, (player,), Victory.FIRST_TO_FINISH, state.ending)
    return Result(scores, leaders, Victory.SHARED, state.ending)


def pass_turn(state: State) -> State:
    playing = [player for player in range(len(state.eggs)) if not state.is_out(player)]
    if not playing:
        return finish(state, Ending.ALL_OUT)
    for player in playing:
        if player > state.turn:
            return _fresh_turn(state, player, state.round)
    if state.round >= state.last_round:
        return finish(state, state.last_round_cause)
    return _fresh_turn(state, playing[0], state.round + 1)


def finish(state: State, ending: Ending) -> State:
    return _fresh_turn(state, state.turn, state.round)._replace(phase=Phase.OVER, ending=ending)


def ring_bell(state: State) -> State:
    return _end_by(state, state.round, Ending.BELL)


def note_finisher(state: State) -> State:
    """Begin the final rounds if the player whose turn it is has just settled a third egg."""
    if not all(egg.settled for egg in state.eggs[state.turn]):
        return state
    state = state._replace(finishers=(*state.finishers, state.turn))
    final_rounds = state.setup.settings.final_rounds
    if final_rounds is None:
        return state
    return _end_by(state, state.round + final_rounds, Ending.FINAL_ROUNDS)


def _end_by(state: State, last_round: int, cause: Ending) -> State:
    if last_round >= state.last_round:
        return state
    return state._replace(last_round=last_round, last_round_cause=cause)


def _fresh_turn(state: State, player: int, round_: int) -> State:
    return state._replace(
        turn=player,
        round=round_,
        phase=opening_phase(state.setup),
        drawn=None,
        roll=None,
        steps_left=0,
        moved=frozenset(),
    )
