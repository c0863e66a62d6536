"""Properties of whole games: random content, and seats that mix bots with random legal play."""

import json
from functools import cache
from itertools import pairwise
from random import Random

import pytest

from gameplay.rules.actions import Draw, End, Move, Play, Roll, Swim, act
from gameplay.rules.board import BOARD
from gameplay.rules.bots import easy, strong
from gameplay.rules.cards import FULL_DECK, Card, DriveCard
from gameplay.rules.chance import Chance
from gameplay.rules.dealing import deal
from gameplay.rules.ending import result
from gameplay.rules.errors import RuleError
from gameplay.rules.events import Drew, Ended, Swam
from gameplay.rules.offers import destinations, legal_actions
from gameplay.rules.record import positions, read_record, write_record
from gameplay.rules.setup import Settings
from gameplay.rules.setup_json import setup_from_json, setup_to_json
from gameplay.rules.simulation import play_out
from gameplay.rules.state import Phase
from gameplay.rules.state_json import state_from_json, state_to_json
from gameplay.rules.swim import MAX_STROKES

CLASSIC_SEEDS = range(24)
SEEDS = range(36)  # The rest are challenge games.
CHANCE = Chance(Random(0))
HOSTS = [f"host-{number}" for number in range(12)]


def random_cards(rng):
    """Any content within the limits. One animal may be both kinds of host."""
    definitive = rng.sample(HOSTS, rng.randint(3, 9))
    return [
        Card.of(
            f"cycle-{number}",
            rng.choices(HOSTS, k=rng.randint(1, 2)),
            {host: rng.randint(1, 10) for host in rng.sample(definitive, rng.randint(1, 3))},
        )
        for number in range(rng.randint(4, 12))
    ]


def anyone(state, rng):
    """A different player takes over for every action."""
    if rng.random() < 0.4:
        actions = legal_actions(state)
        kind = type(rng.choice([*{type(action): action for action in actions}.values()]))
        return rng.choice([action for action in actions if type(action) is kind])
    return rng.choice([easy.choose, strong.choose])(state, rng)


@cache
def played(seed):
    rng = Random(seed)
    players = 2 + seed % 3
    settings = Settings(
        final_rounds=rng.choice([None, 0, 2]),
        max_rounds=rng.choice([8, 30]),
        challenge=seed not in CLASSIC_SEEDS,
    )
    setup = deal(random_cards(rng), players, rng, settings=settings).setup
    game = play_out(setup, [anyone] * players, rng)
    return game, list(positions(setup, game.events))


def accepted(state, action):
    try:
        act(state, action, CHANCE)
    except RuleError:
        return False
    return True


def conceivable_actions(state):
    """Far more than the legal ones: any card anywhere, and paths that jump, loop or overrun."""
    yield from (Draw(), Roll(), End())
    yield from (Play(card, square) for card in DriveCard for square in (None, *BOARD.marks))
    strokes = range(-1, 5) if state.phase is Phase.SWIM else [MAX_STROKES]
    yield from map(Swim, strokes)
    for number, egg in enumerate(state.eggs[state.turn]):
        yield from (Move(number, (square,)) for square in BOARD.marks)
        paths = [(egg.square,)]
        for _ in range(max(state.steps_left, MAX_STROKES) + 1):
            paths = [
                (*path, square)
                for path in paths
                if len(set(path)) == len(path)
                for square in BOARD.neighbours[path[-1]]
            ]
            yield from (Move(number, path[1:]) for path in paths)
            yield from (Swim(count, number, path[1:]) for path in paths for count in strokes)


@pytest.mark.parametrize("seed", SEEDS)
def test_thirty_cards_are_always_accounted_for(seed):
    game, states = played(seed)
    stops = 0
    for event, state in zip(game.events, states[1:], strict=True):
        stops += isinstance(event, Drew) and event.card is DriveCard.STOP
        held = [card for hand in state.hands for card in hand.cards]
        everywhere = [*state.deck.cards, *held, *[DriveCard.STOP] * stops]
        assert sorted(everywhere) == sorted(FULL_DECK.cards)


@pytest.mark.parametrize("seed", SEEDS)
def test_every_offered_action_is_accepted_and_no_other(seed):
    _, states = played(seed)
    for state in [*Random(seed).sample(states, 10), states[-1]]:
        offered = legal_actions(state)
        assert set(offered) == {a for a in conceivable_actions(state) if accepted(state, a)}
        moves = [action for action in offered if isinstance(action, Move)]
        assert {(move.egg, move.path[-1], len(move.path)) for move in moves} == {
            (egg, square, steps)
            for egg in range(3)
            for square, paths in destinations(state, egg).items()
            for steps, path in paths.items()
            if Move(egg, path) in offered
        }


@pytest.mark.parametrize("seed", SEEDS)
def test_replaying_gives_the_same_state(seed):
    game, _ = played(seed)
    assert read_record(write_record(game)) == game


@pytest.mark.parametrize("seed", SEEDS)
def test_every_state_survives_storage(seed):
    game, states = played(seed)
    setup = setup_from_json(json.loads(json.dumps(setup_to_json(game.setup))))
    for state in states:
        stored = state_from_json(setup, json.loads(json.dumps(state_to_json(state))))
        assert (stored, hash(stored)) == (state, hash(state))


@pytest.mark.parametrize("seed", SEEDS)
def test_every_game_ends_in_time_with_a_winner(seed):
    game, _ = played(seed)
    assert game.state.round <= game.setup.settings.max_rounds
    assert result(game.state).winners


@pytest.mark.parametrize("seed", SEEDS)
def test_scores_never_fall_and_no_square_or_host_is_overfull(seed):
    game, states = played(seed)
    for before, after in pairwise(states):
        assert all(a <= b for a, b in zip(before.scores, after.scores, strict=True))
        assert all(after.room(host) >= 0 for host in game.setup.island)
        tokens = [*after.locks, *(drug.square for drug in after.drugs)]
        assert len(tokens) == len(set(tokens))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_swim_opens_each_challenge_turn_and_comes_nowhere_else(seed):
    game, states = played(seed)
    opens = True
    for event, after in zip(game.events, states[1:], strict=True):
        is_swim = isinstance(event, Swam)
        assert is_swim == (opens and seed not in CLASSIC_SEEDS)
        is_stop = isinstance(event, Drew) and event.card is DriveCard.STOP
        opens = is_stop or isinstance(event, Ended) or (is_swim and after.is_out(event.player))
