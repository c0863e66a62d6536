"""A setup to and from the keys that it has in a record."""

from __future__ import annotations

import re
from string import ascii_lowercase

from gameplay.rules.board import BOARD, LEGEND, Board, Square, Terrain
from gameplay.rules.cards import Card, Host
from gameplay.rules.fields import Damage, Field, Json, RecordError
from gameplay.rules.limits import broken_limits
from gameplay.rules.setup import Player, Settings, Setup

_COUNT = range(1_000_000)
_SIDE = range(1, len(ascii_lowercase) + 1)
_SQUARE_NAME = re.compile(r"[a-z][0-9]+")


def setup_to_json(setup: Setup) -> Json:
    return {
        "settings": {
            "final_rounds": setup.settings.final_rounds,
            "max_rounds": setup.settings.max_rounds,
            **({"challenge": True} if setup.settings.challenge else {}),
        },
        "board": list(setup.board.rows),
        "tiles": dict(setup.hosts),
        "players": [
            {
                "home": player.home,
                "cycle": player.card.cycle,
                "intermediate": list(player.card.intermediate),
                "definitive": dict(player.card.definitive),
            }
            for player in setup.players
        ],
    }


def setup_from_json(data: object, where: str = "setup") -> Setup:
    """Read a setup on which a game can be played, or raise `RecordError`."""
    field = Field(data, where)
    board = _board(field["board"])
    setup = Setup(
        _settings(field["settings"]),
        board,
        _tiles(field["tiles"], board),
        tuple(_player(player) for player in field["players"].elements()),
    )
    _check_players(setup)
    _check_island(setup)
    return setup


def _settings(field: Field) -> Settings:
    final_rounds = field["final_rounds"]
    return Settings(
        final_rounds=None if final_rounds.is_null else final_rounds.integer(within=_COUNT),
        max_rounds=field["max_rounds"].integer(within=_COUNT[1:]),
        challenge=field.get("challenge").value is True,
    )


def _board(field: Field) -> Board:
    rows = tuple(row.text() for row in field.elements())
    if rows == BOARD.rows:
        return BOARD  # Its geometry is already worked out.
    if len(rows) not in _SIDE or len(rows[0]) not in _SIDE or len(set(map(len, rows))) > 1:
        field.refuse(f"a rectangle of at most {_SIDE[-1]} squares a side")
    if not set("".join(rows)) <= LEGEND.keys():
        field.refuse(f"drawn with {' '.join(LEGEND)}")
    return Board(rows)


def _tiles(field: Field, board: Board) -> frozenset[tuple[Square, Host]]:
    tiles = {
        square: host.text()
        for square, host in field.entries().items()
        if _SQUARE_NAME.fullmatch(square)
    }
    for square in tiles:
        if board.terrain.get(square) not in (Terrain.INTERMEDIATE, Terrain.DEFINITIVE):
            raise RecordError(Damage.BAD_SETUP, f"{square} is not a host square (rule 2.1).")
    return frozenset(tiles.items())


def _player(field: Field) -> Player:
    definitive = field["definitive"]
    card = Card.of(
        field["cycle"].text(),
        (host.text() for host in field["intermediate"].elements()),
        {
            Field(host, f"Each key of {definitive.where}").text(): points.integer(within=_COUNT)
            for host, points in definitive.entries().items()
        },
    )
    return Player(field["home"].text(), card)


def _check_players(setup: Setup) -> None:
    for error in broken_limits([player.card for player in setup.players], len(setup.players)):
        raise RecordError(Damage.BAD_SETUP, str(error))
    homes = {player.home for player in setup.players} & set(setup.board.homes.values())
    if len(homes) < len(setup.players):
        raise RecordError(Damage.BAD_SETUP, "Each player needs a home island (rule 3.7).")


def _check_island(setup: Setup) -> None:
    needed = {host for player in setup.players for host in player.card.points}
    repeats = len(setup.hosts) - len(setup.intermediate_tiles) - len(setup.island)
    if repeats or not needed <= setup.island.keys():
        raise RecordError(Damage.BAD_SETUP, "Each definitive host has one tile (rule 3.4).")
