"""The kinds of game, and all in which they differ. Other code asks `table.variant`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Variant:
    hides_hosts: bool = False
    """A card's hosts lie face down, so nothing on the screen may give one away."""
    is_scripted: bool = False
    """The deal, the dice and every move follow `guide/script.py`."""
    asks_questions: bool = True
    """Whether a player who waits is offered one."""
    least_beats: float = 1
    """The shortest pause before the table acts by itself."""


CLASSIC = Variant()
RECALL = Variant(hides_hosts=True, asks_questions=False)
GUIDED = Variant(is_scripted=True, asks_questions=False, least_beats=2.5)  # Its lines are read.


def chosen_variant(*, recall: bool) -> Variant:
    """From the choices of whoever sets up a game."""
    return RECALL if recall else CLASSIC
