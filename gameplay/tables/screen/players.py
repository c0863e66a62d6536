"""A player's chip and Cycle card, which everyone at the table sees."""

from typing import NamedTuple

from gameplay.rules.cards import Pile
from gameplay.tables.faces import CycleFace, StepFace
from gameplay.tables.models import Table
from gameplay.tables.recall import face_down, keeps_secrets
from gameplay.tables.screen.words import DRIVE_CARDS, DriveFace


class Chip(NamedTuple):
    player: int
    name: str
    avatar: str
    score: int
    pile: Pile
    playing: bool
    out: bool
    away: bool
    stopped: bool
    roll: int | None

    @property
    def hand(self) -> list[tuple[DriveFace, int]]:
        return hand(self.pile)


class CardStep(NamedTuple):
    face: StepFace | None
    """None while it lies face down."""
    collected: bool
    eggs: range
    """The eggs that have come this far and no further."""
    points: int | None = None


class CardHead(NamedTuple):
    player: int
    name: str
    cycle: CycleFace
    has_secrets: bool


class CycleCard(NamedTuple):
    player: int
    cycle: CycleFace
    unhatched: range
    larval: tuple[CardStep, ...]
    definitive: tuple[CardStep, ...]
    complete: bool
    has_secrets: bool


def hand(pile: Pile) -> list[tuple[DriveFace, int]]:
    return [(face, pile.count(card)) for card, face in DRIVE_CARDS.items() if card in pile]


def chips(table: Table) -> list[Chip]:
    state, scores = table.state, table.state.scores

    def chip(player: int) -> Chip:
        drew, rolled = table.story.last(player, "draw"), table.story.last(player, "roll")
        return Chip(
            player,
            str(table.players[player]),
            table.players[player].avatar.picture,
            scores[player],
            state.hands[player],
            playing=state.turn == player and not state.over,
            out=state.is_out(player),
            away=table.players[player].is_away and not state.over,
            stopped=bool(drew and drew["card"] == "stop"),
            roll=rolled["value"] if rolled else None,
        )

    return [chip(seat.player) for seat in table.players]


def card_head(table: Table, player: int) -> CardHead:
    return CardHead(
        player, str(table.players[player]), table.cycle_of(player), keeps_secrets(table)
    )


def cycle_card(table: Table, player: int) -> CycleCard:
    cycle, eggs = table.cycle_of(player), table.state.eggs[player]
    stripes = [egg.stripes for egg in eggs]
    roaming = [egg.stripes for egg in eggs if not egg.settled]
    settled = [egg.host for egg in eggs]
    points = table.state.setup.players[player].card.points
    hidden = face_down(table, player)

    def seen(step: StepFace) -> StepFace | None:
        return None if step in hidden else step

    return CycleCard(
        player,
        cycle,
        unhatched=range(stripes.count(0)),
        larval=tuple(
            CardStep(seen(step), max(stripes) >= nth, range(roaming.count(nth)))
            for nth, step in enumerate(cycle.larval, 1)
        ),
        definitive=tuple(
            CardStep(seen(step), host in settled, range(settled.count(host)), points[host])
            for host, step in sorted(cycle.definitive.items(), key=lambda pair: -points[pair[0]])
        ),
        complete=any(settled),
        has_secrets=keeps_secrets(table),
    )
