"""Every way to break a rule, each with a stable code and the rule's number."""

from __future__ import annotations

from enum import StrEnum

from gameplay.rules.board import Square


class Violation(StrEnum):
    rule: str
    wording: str

    def __new__(cls, code: str, rule: str = "", wording: str = "") -> Violation:
        member = str.__new__(cls, code)
        member._value_ = code
        member.rule = rule
        member.wording = wording
        return member

    GAME_OVER = "game_over", "7.2", "The game is over."
    NOT_YOUR_TURN = "not_your_turn", "3.7", "It is another player's turn."

    DRAW_FIRST = "draw_first", "4.1", "A turn begins by revealing a Drive card."
    ALREADY_DREW = "already_drew", "4.1", "Only one Drive card is revealed in a turn."
    CARD_NOT_IN_DECK = "card_not_in_deck", "1.2", "The deck holds no such card."
    DECK_NOT_EMPTY = "deck_not_empty", "4.2", "Only an empty deck gives no card."

    ROLL_FIRST = "roll_first", "4.3", "The die must be rolled first."
    ALREADY_ROLLED = "already_rolled", "4.3", "Rolling again takes a Dice card."
    NOT_A_DIE_FACE = "not_a_die_face", "1.3", "The die shows 1 to 6."

    NO_SUCH_EGG = "no_such_egg", "1.2", "A player has three eggs."
    EGG_SETTLED = "egg_settled", "5.5", "A settled egg stays in its host."
    EGG_ALREADY_MOVED = "egg_already_moved", "4.3", "An egg moves only once a turn."
    ROLL_SPENT = "roll_spent", "4.3", "The roll is spent."
    EMPTY_PATH = "empty_path", "4.3", "A move takes at least one step."
    TOO_MANY_STEPS = "too_many_steps", "4.3", "The move takes more steps than are left."
    LAST_EGG_TAKES_ALL = "last_egg_takes_all", "4.6", "The last egg takes all the steps left."
    OFF_THE_BOARD = "off_the_board", "2.1", "That square is not on the board."
    NOT_A_STEP = "not_a_step", "4.4", "A step goes up, down, left or right."
    SQUARE_REVISITED = "square_revisited", "4.4", "One move never visits a square twice."
    BLOCKED_BY_LOCK = "blocked_by_lock", "5.3", "Nobody may land on or pass through a Lock."
    BLOCKED_BY_DRUG = "blocked_by_drug", "6.1", "An opponent's Drug blocks that square."
    STEPS_LEFT = "steps_left", "4.8", "The turn cannot end before the roll is spent."

    CARD_NOT_IN_HAND = "card_not_in_hand", "4.1", "That card is not in the player's hand."
    CARD_BETWEEN_MOVES = "card_between_moves", "4.7", "No card is played between a roll's moves."
    PLAYER_OUT = "player_out", "7.1", "A player who is out plays no more cards."
    DRUG_NEEDS_HOST = "drug_needs_host", "6.1", "A Drug goes on an intermediate host."
    DRUG_ON_TOKEN = "drug_on_token", "6.2", "That host already has a Lock or a Drug."
    NO_DRUG_THERE = "no_drug_there", "6.3", "Antidrug needs a square with a Drug."
    NO_LOCK_THERE = "no_lock_there", "6.5", "Antilock needs a square with a Lock."
    DICE_TAKES_NO_SQUARE = "dice_takes_no_square", "6.6", "Dice is not played on a square."
    DICE_BEFORE_ROLL = "dice_before_roll", "6.7", "Dice is played on an untouched or spent roll."
    DICE_WITHOUT_EGG = "dice_without_egg", "6.7", "Another roll needs an egg that has not moved."
    DICE_NEEDS_ROLL = "dice_needs_roll", "6.6", "A Dice card is followed by its roll."

    SWIM_FIRST = "swim_first", "8.2", "A challenge turn opens with the swim."
    NO_SWIM_NOW = "no_swim_now", "8.2", "Only a challenge turn has a swim, and only as it opens."
    NOT_A_STROKE_COUNT = "not_a_stroke_count", "8.1", "A turn has 0 to 3 strokes."
    TOO_FEW_STROKES = "too_few_strokes", "8.2", "A swim goes at most one square for each stroke."


class RuleError(Exception):
    """An event or action that the rules forbid. `square` is the one at fault, if any."""

    def __init__(self, code: Violation, square: Square | None = None) -> None:
        super().__init__(code, square)
        self.code = code
        self.rule = code.rule
        self.square = square

    def __str__(self) -> str:
        where = f" at {self.square}" if self.square else ""
        return f"Rule {self.rule} is broken{where}. {self.code.wording}"
