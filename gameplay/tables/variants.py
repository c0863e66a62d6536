"""The kinds of game, and all in which they differ. Other code asks `table.variant`."""

from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Variant:
    is_challenge: bool = False
    """Right answers earn a swim, and the table rolls and ends turns by itself."""
    hides_hosts: bool = False
    """A card's hosts lie face down, so nothing on the screen may give one away."""
    is_scripted: bool = False
    """The deal, the dice and every move follow `guide/script.py`."""

    @property
    def has_quick_question(self) -> bool:
        """One a round, for a player who waits. It earns nothing."""
        return not (self.is_challenge or self.hides_hosts or self.is_scripted)

    def beats(self, has_card_to_read: bool) -> float:
        """The pause before the table acts by itself."""
        if self.is_scripted:  # There is the guide's line to read.
            return 2.5
        return (1.5 if has_card_to_read else 1) * (0.65 if self.is_challenge else 1)


CLASSIC = Variant()
CHALLENGE = Variant(is_challenge=True)
GUIDED = Variant(is_scripted=True)


def chosen_variant(*, recall: bool, challenge: bool = False) -> Variant:
    """From the choices of whoever sets up a game. Recall mode goes with either."""
    return replace(CHALLENGE if challenge else CLASSIC, hides_hosts=recall)
