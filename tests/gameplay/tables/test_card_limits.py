"""`lifecycle` and `rules` may not import each other, so each states the limits on a card."""

from gameplay.rules import limits as rules
from gameplay.rules.setup import PLAYER_COUNTS
from gameplay.rules.state import EGGS_PER_HOST, EGGS_PER_PLAYER
from lifecycle import limits as content


def test_what_an_editor_may_save_is_what_the_rules_can_deal():
    assert range(1, content.MAX_LARVAL_STEPS + 1) == rules.INTERMEDIATE_STEPS
    assert range(1, content.MAX_DEFINITIVE_ON_CARD + 1) == rules.DEFINITIVE_HOSTS
    assert content.CENTRAL_SQUARES == rules.ISLAND_SIZE
    assert max(PLAYER_COUNTS) == content.MAX_SEATS
    assert (content.EGGS, content.EGGS_IN_A_HOST) == (EGGS_PER_PLAYER, EGGS_PER_HOST)
