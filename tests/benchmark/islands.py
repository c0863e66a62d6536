"""`python -m tests.benchmark.islands GAMES`: how often a player wins each island."""

import os
import sys
from functools import partial
from random import Random
from statistics import median

from gameplay.rules.bots import easy, rival, strong
from gameplay.rules.bots.easy import earn_strokes
from gameplay.rules.events import Swam
from gameplay.rules.simulation import play_out
from gameplay.rules.state import Phase


def beginner(state, rng):
    """Moves as the easy bot does, and gets 70% right."""
    if state.phase is Phase.SWIM:
        return easy.swim(state, earn_strokes(0.7, rng), rng)
    return easy.choose(state, rng)


planner = partial(strong.choose, knows=0.9)


def measure(cards, place, player, games):
    """The shares of games won and with the cycle finished, and the player's own turns in each."""
    from gameplay.tables.expedition.islands import deal_island, level_at
    from gameplay.tables.screen.result import winners

    bots = [player, partial(rival.choose, level=level_at(place, len(cards)))]
    won, finished, turns = 0, 0, []
    for number in range(games):
        rng = Random(f"{place}/{number}")
        dealt = deal_island(cards, cards[place], rng)
        game, me = (
            play_out(dealt.setup, [bots[seat] for seat in dealt.seats], rng),
            dealt.player_at(0),
        )
        won += me in winners(game.state)
        finished += any(egg.settled for egg in game.state.eggs[me])
        turns.append(sum(isinstance(event, Swam) and event.player == me for event in game.events))
    return won / games, finished / games, turns


def main(games):
    import django
    from django.core.management import call_command

    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    from gameplay.tables.deck import Deck
    from lifecycle.shipped import load_shipped

    call_command("migrate", verbosity=0)
    load_shipped()
    cards = Deck().cards
    for place, card in enumerate(cards):
        cells = [f"{place + 1}. {card.cycle}"]
        for player in (beginner, planner):
            won, finished, turns = measure(cards, place, player, games)
            cells += [f"{won:.0%}", f"{finished:.0%}", f"{median(turns):g}"]
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]))
