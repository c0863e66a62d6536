"""The SVG layers that change during a game: tokens, and each player's eggs.

They hold only numbers and the names of squares, and are drawn at every move: so, no template.
"""

from collections import Counter
from collections.abc import Iterable

from gameplay.rules.board import Square
from gameplay.rules.state import State
from gameplay.tables.models import Table
from gameplay.tables.screen.board import CELL, corner
from gameplay.tables.story import Note

EGG_ALONE, EGG_BESIDE = 34, 25
# From a square's corner. Eggs keep to its edges, so that the host stays in sight.
MIDDLE = (3, 3)
PLACES = [(17, 16), (-2, 16), (8, -1), (8, 18), (18, 2), (-3, 2)]


def tokens(state: State) -> str:
    locks = [_use("lock", square) for square in sorted(state.locks)]
    drugs = [_use(f"drug-{drug.owner}", drug.square) for drug in sorted(state.drugs)]
    return _layer([*locks, *drugs])


def eggs(table: Table) -> list[str]:
    """A layer for each player, with the trail of their latest turn."""
    state, layers = table.state, []
    crowds = Counter(egg.square for own in state.eggs for egg in own)
    placed = dict.fromkeys(crowds, 0)
    for player, own in enumerate(state.eggs):
        moves = table.story.moves(player)
        just_moved = {move["egg"]: move for move in moves if move["version"] == table.version}
        drawn = [_trail(moves)]
        for number, (square, stripes, _host) in enumerate(own):
            if crowds[square] == 1 and square not in state.setup.hosts:
                size, offset = EGG_ALONE, MIDDLE
            else:
                size, offset = EGG_BESIDE, PLACES[placed[square] % len(PLACES)]
            placed[square] += 1
            more = f' width="{size}" height="{size}"'
            if move := just_moved.get(number):
                more += f' data-route="{" ".join(_route(move))}"'
            drawn.append(_use(f"egg-{player}-{stripes}", square, offset, more))
        layers.append(_layer(drawn))
    return layers


def _route(move: Note) -> list[Square]:
    return [move["start"], *move["path"]]


def _trail(moves: Iterable[Note]) -> str:
    middle = CELL // 2
    lines = (
        "M" + " ".join(f"{x + middle} {y + middle}" for x, y in map(corner, _route(move)))
        for move in moves
    )
    return f'<path class="trail" d="{"".join(lines)}" />'


def _use(sprite: str, square: Square, offset: tuple[int, int] = (0, 0), more: str = "") -> str:
    (x, y), (right, down) = corner(square), offset
    return f'<use href="#{sprite}" x="{x + right}" y="{y + down}"{more} />'


def _layer(drawings: Iterable[str]) -> str:
    return f'<svg viewBox="0 0 360 360">{"".join(drawings)}</svg>'
