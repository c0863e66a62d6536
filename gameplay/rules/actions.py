"""What a player asks for. Chance turns an action into events."""

from __future__ import annotations

from dataclasses import dataclass

from gameplay.rules.board import DIE_FACES, Path, Square
from gameplay.rules.cards import DriveCard
from gameplay.rules.chance import Chance
from gameplay.rules.events import Bell, Drew, Ended, Event, Halt, Moved, Played, Rolled, Swam
from gameplay.rules.state import Phase, State
from gameplay.rules.turn import apply


@dataclass(frozen=True, slots=True)
class Swim:
    """The engine takes `strokes` on trust, as it knows nothing of questions."""

    strokes: int
    egg: int | None = None
    path: Path = ()


@dataclass(frozen=True, slots=True)
class Draw:
    pass


@dataclass(frozen=True, slots=True)
class Roll:
    pass


@dataclass(frozen=True, slots=True)
class Play:
    card: DriveCard
    square: Square | None = None


@dataclass(frozen=True, slots=True)
class Move:
    egg: int
    path: Path


@dataclass(frozen=True, slots=True)
class End:
    pass


Action = Swim | Draw | Roll | Play | Move | End


def act(
    state: State, action: Action | Bell | Halt, chance: Chance
) -> tuple[State, tuple[Event, ...]]:
    """Act for the player whose turn it is, or for the teacher. Playing Dice also rolls.

    An illegal action raises `RuleError` and takes nothing from `chance`.
    """
    event = _event(state, action, chance)
    state = apply(state, event)
    if isinstance(action, Play) and action.card is DriveCard.DICE:
        roll = Rolled(state.turn, chance.roll())
        return apply(state, roll), (event, roll)
    return state, (event,)


def _event(state: State, action: Action | Bell | Halt, chance: Chance) -> Event:
    # A mistimed draw or roll gets a stand-in value: `apply` refuses it and no script is used up.
    match action:
        case Swim():
            return Swam(state.turn, action.strokes, action.egg, action.path)
        case Draw():
            due = state.phase is Phase.DRAW
            return Drew(state.turn, chance.draw(state.deck) if due else None)
        case Roll():
            due = state.phase in (Phase.ROLL, Phase.REROLL)
            return Rolled(state.turn, chance.roll() if due else DIE_FACES[0])
        case Play():
            return Played(state.turn, action.card, action.square)
        case Move():
            return Moved(state.turn, action.egg, action.path)
        case End():
            return Ended(state.turn)
        case Bell() | Halt():
            return action
