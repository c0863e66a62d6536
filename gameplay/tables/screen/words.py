"""The Drive cards' faces, and sentences for what happened."""

from dataclasses import dataclass
from functools import cached_property

from django.templatetags.static import static
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.rules.board import Terrain
from gameplay.rules.cards import DriveCard
from gameplay.rules.landing import Why
from gameplay.tables.models import Table
from gameplay.tables.story import Note, is_find


@dataclass(frozen=True, eq=False)
class DriveFace:
    key: str
    name: StrOrPromise
    effect: StrOrPromise

    @cached_property
    def picture(self) -> str:
        return static(f"tables/art/{self.key}.svg")


DRIVE_CARDS = {
    DriveCard(face.key): face
    for face in (
        DriveFace("drug", _("Drug"), _("Block an intermediate host for your opponents.")),
        DriveFace("antidrug", _("Antidrug"), _("Remove a Drug.")),
        DriveFace("antilock", _("Antilock"), _("Remove a Lock, to collect that host again.")),
        DriveFace("dice", _("Dice"), _("Roll again.")),
        DriveFace("stop", _("Stop"), _("This turn is lost.")),
    )
}

MISSES = {
    Why.NOT_ON_CARD: _("%(host)s: not on your card, so nothing happens."),
    Why.OUT_OF_ORDER: _(
        "%(host)s: too early, so nothing happens. This egg first needs: %(needs)s."
    ),
    Why.ALREADY_COLLECTED: _("%(host)s: this egg is past that stage, so nothing happens."),
    Why.HOST_FULL: _("%(host)s: already holds two eggs. Try another definitive host."),
    Why.WRONG_SQUARE: _("%(host)s: this tile has another role than on your card."),
}
LEFT_OUT = _("%(host)s: a real host of %(species)s, but this card leaves it out.")
NO_LARVAE = _("%(host)s: the larvae of %(species)s do not develop in it.")
NO_ADULTS = _("%(host)s: %(species)s does not grow into an egg-laying adult in it.")
TOO_YOUNG = _("%(host)s: too early. To reach the %(stage)s stage, this egg first needs: %(needs)s.")


def why_nothing_happened(table: Table, note: Note) -> str:
    miss, hosts = note["miss"], table.faces.hosts
    if table.variant.hides_hosts:  # Even the reason would say whether the host is on the card.
        message = gettext("%(host)s: this egg cannot collect it now, so nothing happens.")
        return message % {"host": hosts[miss["host"]].name}
    cycle, why = table.cycle_of(note["player"]), Why(miss["why"])
    needed = [step for step in cycle.larval if step.host.key == miss["needs"]]
    reason = _off_the_card(table, note) if why is Why.NOT_ON_CARD else MISSES[why]
    if why is Why.OUT_OF_ORDER and len(needed) == 1 and needed[0].stage:
        reason = TOO_YOUNG
    return reason % {
        "host": hosts[miss["host"]].name,
        "species": cycle.species,
        "needs": needed[0].host.name if needed else "",
        "stage": needed[0].stage.lower() if needed else "",
    }


def _off_the_card(table: Table, note: Note) -> StrOrPromise:
    """A host is called wrong only in its tile's role, and only where the content says so."""
    host, others = note["miss"]["host"], table.cycle_of(note["player"]).others
    if host in others.real:
        return LEFT_OUT
    if table.state.setup.board.terrain[note["path"][-1]] is Terrain.DEFINITIVE:
        return NO_ADULTS if host in others.no_adults else MISSES[Why.NOT_ON_CARD]
    return NO_LARVAE if host in others.no_larvae else MISSES[Why.NOT_ON_CARD]


def news(table: Table) -> str:
    """What the latest action did, in a line."""
    notes = table.story.at(table.version)
    if not notes:
        return ""
    deeds = ", ".join(_deed(table, note) for note in notes)
    return f"{table.players[notes[0]['player']]}: {deeds}"


def _deed(table: Table, note: Note) -> str:
    match note:
        case {"type": "swim", "egg": None}:
            return gettext("did not swim")
        case {"type": "swim"} if not is_find(note):
            return gettext("swam to %(square)s") % {"square": note["path"][-1]}
        case {"type": "draw", "card": None}:
            return gettext("found the deck empty")
        case {"type": "draw", "card": "stop"}:
            return gettext("drew Stop and lost the turn")
        case {"type": "draw", "card": card}:
            return gettext("drew %(card)s") % {"card": DRIVE_CARDS[card].name}
        case {"type": "play", "card": card}:
            played = gettext("played %(card)s") % {"card": DRIVE_CARDS[card].name}
            return f"{played} ({note['square']})" if "square" in note else played
        case {"type": "roll", "value": value}:
            return gettext("rolled %(value)s") % {"value": value}
    if is_find(note):
        return gettext("collected %(host)s") % {"host": table.step_found(note).host.name}
    return gettext("moved to %(square)s") % {"square": note["path"][-1]}
