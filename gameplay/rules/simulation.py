"""Whole games between bots, and what they say about the cards' balance."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import ceil
from random import Random
from statistics import median

from gameplay.rules.actions import Action, act
from gameplay.rules.bots import strong
from gameplay.rules.cards import Card
from gameplay.rules.chance import Chance
from gameplay.rules.dealing import deal
from gameplay.rules.ending import result
from gameplay.rules.events import Drew, Event, Swam
from gameplay.rules.fields import Json
from gameplay.rules.record import Game
from gameplay.rules.setup import DEFAULT_SETTINGS, Settings, Setup
from gameplay.rules.state import State, start

Bot = Callable[[State, Random], Action]


def play_out(setup: Setup, bots: Sequence[Bot], rng: Random) -> Game:
    """Play a game to its end, with `bots` in turn order."""
    state, chance = start(setup), Chance(rng)
    history: list[Event] = []
    while not state.over:
        state, events = act(state, bots[state.turn](state, rng), chance)
        history += events
    return Game(tuple(history), state)


def simulate(
    cards: Sequence[Card],
    players: int,
    games: int,
    seed: int,
    settings: Settings = DEFAULT_SETTINGS,
    knows: Sequence[float] = (),
) -> Iterator[Game]:
    """Games of strong bots. Each depends only on the seed, its number and the set of cards.

    In a challenge game, `knows` may give each player's chance of a right answer, in turn order.
    """
    bots = [partial(strong.choose, knows=chance) for chance in knows or [strong.KNOWS] * players]
    cards = sorted(cards, key=lambda card: card.cycle)
    for number in range(games):
        rng = Random(f"{seed}/{number}")
        setup = deal(cards, players, rng, settings=settings).setup
        yield play_out(setup, bots, rng)


def duel(cards: Sequence[Card], bot: Bot, rival: Bot, games: int, seed: int) -> float:
    """How many two-player games `bot` wins, going first in every other one."""
    wins = 0.0
    for number in range(games):
        rng = Random(f"{seed}/{number}")
        player = number % 2
        bots = [rival, bot] if player else [bot, rival]
        wins += float(_shares(play_out(deal(cards, 2, rng).setup, bots, rng)).get(player, 0))
    return wins


def summarise(cards: Sequence[Card], players: int, games: Iterable[Game]) -> Json:
    """Wins by cycle and by place in the turn order, and the games' lengths in turns.

    A win shared by k players counts 1/k for each. A turn lost to a Stop counts as a turn,
    and so does one that is only a swim.
    """
    played: Counter[str] = Counter()
    cycle_wins = {card.cycle: Fraction() for card in cards}
    seat_wins = [Fraction()] * players
    lengths = []
    for game in games:
        cycles = [player.card.cycle for player in game.setup.players]
        played.update(cycles)
        for winner, share in _shares(game).items():
            cycle_wins[cycles[winner]] += share
            seat_wins[winner] += share
        opener = Swam if game.setup.settings.challenge else Drew
        lengths.append(sum(isinstance(event, opener) for event in game.events))
    lengths.sort()
    return {
        "games": len(lengths),
        "cycles": {
            cycle: {"played": played[cycle], "wins": float(wins)}
            for cycle, wins in cycle_wins.items()
        },
        "seats": [float(wins) for wins in seat_wins],
        "turns": {
            "median": median(lengths) if lengths else 0,
            "p95": lengths[ceil(len(lengths) * 95 / 100) - 1] if lengths else 0,
        },
    }


def _shares(game: Game) -> dict[int, Fraction]:
    outcome = result(game.state)
    if outcome is None:
        raise ValueError("Only a finished game has winners.")
    return dict.fromkeys(outcome.winners, Fraction(1, len(outcome.winners)))
