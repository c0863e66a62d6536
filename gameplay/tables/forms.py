from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from gameplay.learning.models import Learner
from gameplay.rules.actions import Action, End, Move, Play, Roll
from gameplay.rules.board import BOARD, Path, Square, walks
from gameplay.rules.cards import DriveCard
from gameplay.rules.errors import RuleError, Violation
from gameplay.rules.moves import allowed_steps
from gameplay.rules.offers import destinations
from gameplay.rules.state import State
from gameplay.tables.models import Actor, Bot, Seat, Table

PERSON = "person"
OCCUPANTS = [*Bot.choices, (PERSON, _("A person at this screen"))]
EMPTY = [("", _("Nobody"))]
BUTTONS: dict[str, Action] = {"roll": Roll(), "end": End(), "dice": Play(DriveCard.DICE)}
PIECES = ["0", "1", "2", "drug", "antidrug", "antilock"]


class NewGameForm(forms.Form):
    """The first seat is the visitor's own."""

    seat2 = forms.ChoiceField(label=_("Second seat"), choices=OCCUPANTS, initial=Bot.EASY)
    seat3 = forms.ChoiceField(label=_("Third seat"), choices=OCCUPANTS + EMPTY, required=False)
    seat4 = forms.ChoiceField(label=_("Fourth seat"), choices=OCCUPANTS + EMPTY, required=False)
    recall = forms.BooleanField(
        label=_("Recall mode"),
        help_text=_("The hosts on the cards lie face down, and you find them from memory."),
        required=False,
    )

    def seats(self, visitor: Learner) -> list[Seat]:
        chosen = [PERSON, *(self.cleaned_data[f"seat{number}"] for number in (2, 3, 4))]
        return [
            Seat(learner=visitor, is_companion=place > 0) if who == PERSON else Seat(bot=who)
            for place, who in enumerate(chosen)
            if who
        ]


def one_of(words: Iterable[str]) -> forms.Field:
    """Not a ChoiceField, which copies all its choices for each form."""
    return forms.RegexField(rf"\A({'|'.join(words)})\Z", required=False)


class ActionForm(forms.Form):
    """Either a button, or a piece (an egg or a card) and the square that it goes to."""

    version = forms.IntegerField()
    button = one_of(BUTTONS)
    piece = one_of(PIECES)
    square = one_of(BOARD.marks)
    all_steps = forms.BooleanField(required=False)

    def clean(self) -> dict[str, Any]:
        data = self.cleaned_data
        if not (data.get("button") or (data.get("piece") and data.get("square"))):
            raise forms.ValidationError("incomplete")
        return data

    def action(self, state: State) -> Action:
        button, piece, square = (self.cleaned_data[name] for name in ("button", "piece", "square"))
        if button:
            return BUTTONS[button]
        if not piece.isdigit():
            return Play(DriveCard(piece), square)
        return Move(int(piece), self._path(state, int(piece), square))

    def was_taken(self, table: Table, mine: list[int]) -> bool:
        """Whether this very tap is what moved the table on from the version that it names."""
        data = self.cleaned_data
        made = table.events.filter(version=data["version"] + 1, actor=Actor.LEARNER).first()
        event = made.data if made else {}
        word = str(event.get("egg", event.get("card", event.get("type"))))
        square = event["path"][-1] if "path" in event else event.get("square", "")
        asked = (data["button"], "") if data["button"] else (data["piece"], data["square"])
        return event.get("player") in mine and event["type"] != "draw" and (word, square) == asked

    def _path(self, state: State, egg: int, square: Square) -> Path:
        if ways := destinations(state, egg).get(square):
            return ways[max(ways) if self.cleaned_data["all_steps"] else min(ways)]
        # There is no legal way. The rules will say what is wrong with the likeliest one.
        start = state.eggs[state.turn][egg].square
        tries = [ends[square][0].path for ends in walks(BOARD, start).values() if square in ends]
        if not tries:
            here = square == start
            raise RuleError(Violation.EMPTY_PATH if here else Violation.TOO_MANY_STEPS)
        return min(tries, key=lambda path: len(path) not in allowed_steps(state))
