"""Why an action was refused, in the player's language."""

from django.utils.translation import gettext_lazy as _

from gameplay.rules.actions import Action
from gameplay.rules.errors import Violation
from gameplay.tables.challenge.strokes import strokes_now
from gameplay.tables.forms import ActionForm
from gameplay.tables.guide.script import OFF_SCRIPT, is_cued
from gameplay.tables.models import Table
from gameplay.tables.storage import StaleError

STALE = _("The game had already moved on, so that tap changed nothing.")
PAUSED = _("The teacher has paused the game.")
CLOSED = _("This homework has closed. Your teacher can give you more time.")
UNREADABLE = _("Choose an egg or a card first, then a square.")

REFUSALS = {
    Violation.GAME_OVER: _("The game is over."),
    Violation.NOT_YOUR_TURN: _("It is another player's turn."),
    Violation.SWIM_FIRST: _("Your turn opens with the swim: swim, or pass."),
    Violation.NO_SWIM_NOW: _("There is no swim now."),
    Violation.NOT_A_STROKE_COUNT: _("A turn has 0 to 3 strokes."),
    Violation.TOO_FEW_STROKES: _("A swim goes one square for each right answer, and no further."),
    Violation.DRAW_FIRST: _("A turn begins by revealing a Drive card."),
    Violation.ALREADY_DREW: _("Only one Drive card is revealed in a turn."),
    Violation.CARD_NOT_IN_DECK: _("The deck holds no such card."),
    Violation.DECK_NOT_EMPTY: _("Only an empty deck gives no card."),
    Violation.ROLL_FIRST: _("The die must be rolled first."),
    Violation.ALREADY_ROLLED: _("Rolling again takes a Dice card."),
    Violation.NOT_A_DIE_FACE: _("The die shows 1 to 6."),
    Violation.NO_SUCH_EGG: _("A player has three eggs."),
    Violation.EGG_SETTLED: _("A settled egg stays in its host."),
    Violation.EGG_ALREADY_MOVED: _("An egg moves only once a turn."),
    Violation.ROLL_SPENT: _("The roll is spent."),
    Violation.EMPTY_PATH: _("A move takes at least one step."),
    Violation.TOO_MANY_STEPS: _("That takes more steps than are left."),
    Violation.LAST_EGG_TAKES_ALL: _("The last egg must take all the steps that are left."),
    Violation.OFF_THE_BOARD: _("That square is not on the board."),
    Violation.NOT_A_STEP: _("A step goes up, down, left or right."),
    Violation.SQUARE_REVISITED: _("One move never visits a square twice."),
    Violation.BLOCKED_BY_LOCK: _("Nobody may land on or pass through a Lock."),
    Violation.BLOCKED_BY_DRUG: _("An opponent's Drug blocks the way."),
    Violation.STEPS_LEFT: _("The turn cannot end before the roll is spent."),
    Violation.CARD_NOT_IN_HAND: _("That card is not in the player's hand."),
    Violation.CARD_BETWEEN_MOVES: _("No card is played between the moves of one roll."),
    Violation.PLAYER_OUT: _("A player who is out plays no more cards."),
    Violation.DRUG_NEEDS_HOST: _("A Drug goes on an intermediate host."),
    Violation.DRUG_ON_TOKEN: _("That host already has a Lock or a Drug."),
    Violation.NO_DRUG_THERE: _("Antidrug needs a square with a Drug."),
    Violation.NO_LOCK_THERE: _("Antilock needs a square with a Lock."),
    Violation.DICE_TAKES_NO_SQUARE: _("Dice is not played on a square."),
    Violation.DICE_BEFORE_ROLL: _("Dice is played after a roll, not before it."),
    Violation.DICE_WITHOUT_EGG: _("Another roll needs an egg that has not moved."),
    Violation.DICE_NEEDS_ROLL: _("A Dice card is followed by its roll."),
}


class RefusalError(Exception):
    """Something that cannot be done now. Its text says why, in the user's language."""


def allowed_action(table: Table, mine: list[int], form: ActionForm) -> Action:
    """What this screen asks for, if it may act now. Raises `RefusalError` or `StaleError`."""
    if not form.is_valid():
        raise RefusalError(UNREADABLE)
    if form.cleaned_data["version"] != table.version:
        raise StaleError
    if table.state.over:
        raise RefusalError(REFUSALS[Violation.GAME_OVER])
    if table.paused_at:
        raise RefusalError(PAUSED)
    if table.state.turn not in mine:
        raise RefusalError(REFUSALS[Violation.NOT_YOUR_TURN])
    if table.seat_to_play.is_closed:
        raise RefusalError(CLOSED)
    action = (
        form.swim(table.state, strokes_now(table))
        if form.is_swim(table.state)
        else form.action(table.state)
    )
    if table.is_guided and not is_cued(table, action):
        raise RefusalError(OFF_SCRIPT)
    return action
