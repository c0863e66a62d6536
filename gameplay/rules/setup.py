"""Everything that is fixed when a game is dealt."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from gameplay.rules.board import Board, Square, Terrain
from gameplay.rules.cards import Card, Host

PLAYER_COUNTS = range(2, 5)


@dataclass(frozen=True)
class Settings:
    final_rounds: int | None = 2
    """Rounds played after the one in which someone first settles three eggs; None plays on."""
    max_rounds: int = 30
    challenge: bool = False
    """Whether each turn opens with a swim."""


DEFAULT_SETTINGS = Settings()


@dataclass(frozen=True)
class Player:
    home: Square
    card: Card


@dataclass(frozen=True)
class Setup:
    settings: Settings
    board: Board
    tiles: frozenset[tuple[Square, Host]]
    players: tuple[Player, ...]
    """In turn order."""

    @cached_property
    def hosts(self) -> Mapping[Square, Host]:
        """The tile on each square that has one, in reading order."""
        tiles = dict(self.tiles)
        return {square: tiles[square] for square in self.board.marks if square in tiles}

    @cached_property
    def intermediate_tiles(self) -> Mapping[Square, Host]:
        return {
            square: host
            for square, host in self.hosts.items()
            if self.board.terrain[square] is Terrain.INTERMEDIATE
        }

    @cached_property
    def island(self) -> Mapping[Host, Square]:
        """Where each definitive host stands."""
        return {
            host: square
            for square, host in self.hosts.items()
            if self.board.terrain[square] is Terrain.DEFINITIVE
        }
