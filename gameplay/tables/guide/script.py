"""What happens in the guided game, and what the guide says."""

from typing import NamedTuple

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from gameplay.rules.actions import Action, Move, Play, Swim
from gameplay.rules.board import Square
from gameplay.rules.cards import DriveCard
from gameplay.rules.state import Phase
from gameplay.tables.models import Table
from gameplay.tables.variants import Variant

FIRST_HOST, SECOND_HOST, LAST_HOST = "c1", "d3", "d6"


class Cue(NamedTuple):
    action: Action
    line: StrOrPromise
    """Said when the action is asked for."""
    before: StrOrPromise = ""
    """Said until then, if there is a wait."""


class Script(NamedTuple):
    hosts: dict[Square, int]
    """The squares on which it needs a step of the player's card, and which step."""
    draws: list[str]
    rolls: list[int]
    cues: list[Cue]


_STRIPE = _("Collected! Your egg has a stripe, and that host is now Locked.")
_DRUGGED = _("The bot's Drug blocks your next host. Tap your Antidrug card, then the Drug.")
_REROLL = _("Your egg is ready for a definitive host, but 1 step is too few. Tap Dice to reroll.")
_CLASSIC_CUES = [
    Cue(
        Move(0, ("b1", FIRST_HOST)),
        _("You rolled 2. Your card says that an egg first needs: %(first)s. Tap the gold square."),
        _("You are the red eggs. Each turn begins with a Drive card and a roll."),
    ),
    Cue(Play(DriveCard.DRUG, SECOND_HOST), _STRIPE),
    Cue(Move(0, ("h9",)), _STRIPE),
    Cue(
        Play(DriveCard.ANTIDRUG, SECOND_HOST),
        _DRUGGED,
        _STRIPE,
    ),
    Cue(
        Play(DriveCard.ANTILOCK, FIRST_HOST),
        _("Nobody can land on a Lock, or pass it. Tap Antilock, then the Lock, to free that host."),
    ),
    Cue(
        Move(0, ("d1", "d2", SECOND_HOST)),
        _("You rolled 5, and may split it. Spend 3 steps taking the striped egg to: %(second)s."),
    ),
    Cue(
        Move(1, ("b1", FIRST_HOST)),
        _("An egg moves once a turn, and every step must be used. Give the other 2 to a new egg."),
    ),
    Cue(
        Play(DriveCard.DICE),
        _REROLL,
        _("Two hosts in one turn! Now watch: a Stop card costs the bot its turn."),
    ),
    Cue(
        Move(0, ("d4", "d5", LAST_HOST)),
        _("3! Passing over a host collects nothing, so land on your best one: %(last)s."),
    ),
]
_BOTS_TURN = _("Each host that you collect is Locked. While others play, earn your next strokes.")
_CHALLENGE_CUES = [
    Cue(
        Swim(3, 0, ("b1", "c1", "d1")),
        _("You are the red eggs. Get 3 answers right for 3 strokes, then swim to the gold square."),
    ),
    Cue(
        Move(0, ("d2",)),
        _("A host, and a stripe! Then come a card and a roll: 3. Give 1 step to the striped egg."),
    ),
    Cue(
        Move(1, ("a2", "a3")),
        _("An egg moves once a turn, and every step must be used. Give the other 2 to a new egg."),
    ),
    Cue(Swim(2, 0, ("h9", "h8")), _BOTS_TURN),
    Cue(Play(DriveCard.DRUG, SECOND_HOST), _BOTS_TURN),
    Cue(Move(0, ("g8",)), _BOTS_TURN),
    Cue(
        Swim(3, 1, ("b3", "b4", "c4")),
        _("One stroke swims one square. Earn 3, then swim to your second host: the gold square."),
    ),
    Cue(Play(DriveCard.DICE), _REROLL),
    Cue(Play(DriveCard.ANTIDRUG, SECOND_HOST), _DRUGGED),
    Cue(Move(0, (SECOND_HOST,)), _("You rolled 4. Spend 1 step on the host that you freed.")),
    Cue(
        Move(1, ("d4", "d5", LAST_HOST)),
        _("3! Passing over a host collects nothing, so land on your best one: %(last)s."),
    ),
]
CLASSIC = Script(
    {FIRST_HOST: 0, SECOND_HOST: 1},
    ["antidrug", "drug", "antilock", "stop", "dice"],
    [2, 1, 5, 1, 3],
    _CLASSIC_CUES,
)
# The first swim passes over c1, which therefore holds a host that the egg cannot yet collect.
CHALLENGE = Script(
    {"d1": 0, "a3": 0, "c1": 1, "c4": 1, SECOND_HOST: 1},
    ["antidrug", "drug", "dice"],
    [3, 1, 1, 4],
    _CHALLENGE_CUES,
)
DONE = _("Your egg has become an adult, and scored. That is a whole life cycle!")
OFF_SCRIPT = _("In this guided game, do what the yellow box says.")


def script_for(variant: Variant) -> Script:
    return CHALLENGE if variant.is_challenge else CLASSIC


def cue(table: Table) -> Cue | None:
    """The next one; None in an ordinary game, and once the guide has finished."""
    step, cues = table.guide_step, script_for(table.variant).cues
    return cues[step] if step is not None and step < len(cues) else None


def is_cued(table: Table, action: Action) -> bool:
    """Any way to the right square will do, at the right cost."""
    match cue(table), action:
        case Cue(Move(egg, path)), Move():
            return (action.egg, action.path[-1], len(action.path)) == (egg, path[-1], len(path))
        case Cue(Swim(_, egg, path)), Swim():  # The rules refuse it until the strokes are earned.
            return (action.egg, action.path[-1:]) == (egg, path[-1:])
        case Cue(wanted), _:
            return action == wanted
    return False


def guide_line(table: Table) -> str:
    now = cue(table)
    if now is None:
        return str(DONE)
    is_asked = not table.seat_to_play.is_bot and table.state.phase is not Phase.DRAW
    squares = {"first": FIRST_HOST, "second": SECOND_HOST, "last": LAST_HOST}
    tiles = table.state.setup.hosts
    names = {word: table.faces.hosts[tiles[square]].name for word, square in squares.items()}
    return str(now.line if is_asked else now.before or now.line) % names
