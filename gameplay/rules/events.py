"""What can happen in a game. A setup and its events are the whole of it."""

from __future__ import annotations

from dataclasses import dataclass

from gameplay.rules.board import Path, Square
from gameplay.rules.cards import DriveCard


@dataclass(frozen=True, slots=True)
class Swam:
    player: int
    strokes: int
    egg: int | None = None
    """None, with no path, for a player who does not swim."""
    path: Path = ()


@dataclass(frozen=True, slots=True)
class Drew:
    player: int
    card: DriveCard | None
    """None from an empty deck."""


@dataclass(frozen=True, slots=True)
class Played:
    player: int
    card: DriveCard
    square: Square | None = None


@dataclass(frozen=True, slots=True)
class Rolled:
    player: int
    value: int


@dataclass(frozen=True, slots=True)
class Moved:
    player: int
    egg: int
    path: Path


@dataclass(frozen=True, slots=True)
class Ended:
    player: int


@dataclass(frozen=True, slots=True)
class Bell:
    """The teacher makes this round the last."""


@dataclass(frozen=True, slots=True)
class Halt:
    """The teacher ends the game at once."""


Event = Swam | Drew | Played | Rolled | Moved | Ended | Bell | Halt
