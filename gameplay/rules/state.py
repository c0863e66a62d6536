"""A position in a game. It holds nothing secret: draws and rolls are made when needed."""

from __future__ import annotations

from enum import StrEnum
from typing import NamedTuple

from gameplay.rules.board import Square
from gameplay.rules.cards import FULL_DECK, Card, DriveCard, Host, Pile
from gameplay.rules.setup import Setup

EGGS_PER_PLAYER = 3
EGGS_PER_HOST = 2


class Phase(StrEnum):
    SWIM = "swim"
    """A challenge game's turn has not begun."""
    DRAW = "draw"
    """The Drive card comes next. A classic turn begins here."""
    ROLL = "roll"
    """The card is drawn; cards may be played before the roll."""
    REROLL = "reroll"
    """Dice was played and its roll comes next. Only a replay, event by event, stops here."""
    ROLLED = "rolled"
    """The roll is untouched, so cards may still be played."""
    MOVING = "moving"
    """Part of the roll is spent, and the rest must follow."""
    SPENT = "spent"
    """The roll is spent: play cards or end the turn."""
    OVER = "over"


class Ending(StrEnum):
    ALL_OUT = "all_out"
    FINAL_ROUNDS = "final_rounds"
    MAX_ROUNDS = "max_rounds"
    BELL = "bell"
    HALT = "halt"


class Egg(NamedTuple):
    square: Square
    stripes: int = 0
    host: Host | None = None
    """The definitive host in which the egg has settled."""

    @property
    def settled(self) -> bool:
        return self.host is not None


class Drug(NamedTuple):
    square: Square
    owner: int


class State(NamedTuple):
    setup: Setup
    eggs: tuple[tuple[Egg, ...], ...]
    """By player, then by egg."""
    hands: tuple[Pile, ...]
    last_round: int
    last_round_cause: Ending = Ending.MAX_ROUNDS
    deck: Pile = FULL_DECK
    locks: frozenset[Square] = frozenset()
    drugs: frozenset[Drug] = frozenset()
    finishers: tuple[int, ...] = ()
    """The players who have settled three eggs, earliest first."""
    round: int = 1
    turn: int = 0
    """The player whose turn it is."""
    phase: Phase = Phase.DRAW
    drawn: DriveCard | None = None
    """The card that this turn began with."""
    roll: int | None = None
    steps_left: int = 0
    moved: frozenset[int] = frozenset()
    """The eggs that have moved this turn."""
    ending: Ending | None = None

    @property
    def over(self) -> bool:
        return self.phase is Phase.OVER

    @property
    def card(self) -> Card:
        """The Cycle card of the player whose turn it is."""
        return self.setup.players[self.turn].card

    @property
    def hand(self) -> Pile:
        """The hand of the player whose turn it is."""
        return self.hands[self.turn]

    @property
    def free_eggs(self) -> tuple[int, ...]:
        """The eggs that may still move this turn."""
        return tuple(
            number
            for number, egg in enumerate(self.eggs[self.turn])
            if egg.host is None and number not in self.moved
        )

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(
            sum(player.card.points[egg.host] for egg in eggs if egg.host is not None)
            for player, eggs in zip(self.setup.players, self.eggs, strict=True)
        )

    def room(self, host: Host) -> int:
        """How many more times a definitive host can be collected."""
        return EGGS_PER_HOST - [egg.host for eggs in self.eggs for egg in eggs].count(host)

    def is_out(self, player: int) -> bool:
        hosts = self.setup.players[player].card.points
        return player in self.finishers or not any(map(self.room, hosts))

    def drug_owner(self, square: Square) -> int | None:
        return next((drug.owner for drug in self.drugs if drug.square == square), None)

    def closed_to(self, player: int) -> frozenset[Square]:
        """The squares that `player` can neither land on nor pass through."""
        return self.locks.union(drug.square for drug in self.drugs if drug.owner != player)


def opening_phase(setup: Setup) -> Phase:
    return Phase.SWIM if setup.settings.challenge else Phase.DRAW


def start(setup: Setup) -> State:
    return State(
        setup,
        eggs=tuple((Egg(player.home),) * EGGS_PER_PLAYER for player in setup.players),
        hands=(Pile(),) * len(setup.players),
        last_round=setup.settings.max_rounds,
        phase=opening_phase(setup),
    )
