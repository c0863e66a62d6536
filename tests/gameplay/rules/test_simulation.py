import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from gameplay.rules.bots import easy
from gameplay.rules.dealing import deal
from gameplay.rules.events import Drew, Halt, Swam
from gameplay.rules.record import read_record, replay, write_record
from gameplay.rules.simulation import play_out, simulate, summarise
from tests.gameplay.rules.cycles import CARDS
from tests.gameplay.rules.scenes import STOP, opening

RECORDS = Path(__file__).parent / "records"


def test_the_same_seed_gives_the_same_games():
    games = list(simulate(CARDS, 3, 4, seed=7))
    assert list(simulate(CARDS[::-1], 3, 2, seed=7)) == games[:2]
    assert len({*games, *simulate(CARDS, 3, 4, seed=8)}) == 8


def test_a_seed_keeps_giving_the_same_classic_games():
    easy_game = play_out(deal(CARDS, 3, Random(1)).setup, [easy.choose] * 3, Random(1))
    games = [*simulate(CARDS, 4, 5, 7), *simulate(CARDS, 2, 5, 7), easy_game]
    assert sha256("".join(map(write_record, games)).encode()).hexdigest()[:16] == "e5fcb0e5302c39ad"


@pytest.mark.slow
@pytest.mark.parametrize("hash_seed", ["1", "2"])
def test_another_process_plays_the_same_games(hash_seed):
    program = (
        "from gameplay.rules.record import write_record;"
        "from gameplay.rules.simulation import simulate;"
        "from tests.gameplay.rules.cycles import CARDS;"
        "print(*map(write_record, simulate(CARDS, 4, 5, 7)), sep='', end='')"
    )
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=Path(__file__).parents[3],
        env={**os.environ, "PYTHONHASHSEED": hash_seed},
        text=True,
    )
    assert output == "".join(map(write_record, simulate(CARDS, 4, 5, 7)))


def test_a_shared_win_is_split():
    names = ["shared-win-at-the-bell", "four-players-every-card"]
    games = [read_record((RECORDS / f"{name}.json").read_bytes()) for name in names]
    summary = summarise(CARDS, 4, games)
    assert summary.keys() == {"games", "cycles", "seats", "turns"}
    assert (summary["games"], summary["seats"]) == (2, [1.5, 0, 0.5, 0])
    assert summary["cycles"]["fasciola"] == {"played": 1, "wins": 0.5}
    assert summary["cycles"]["spirometra"] == {"played": 2, "wins": 0}
    assert summary["cycles"]["echinostoma"] == {"played": 0, "wins": 0}


def test_turns_are_summarised_by_median_and_95th_percentile():
    def lasting(turns):
        return replay(opening().setup, [*(Drew(turn % 2, STOP) for turn in range(turns)), Halt()])

    games = map(lasting, [6, 5] + [1] * 8 + [2] * 10)
    assert summarise(CARDS, 2, games)["turns"] == {"median": 2, "p95": 5}


def test_a_challenge_turn_counts_once_even_if_it_is_only_a_swim():
    game = read_record((RECORDS / "challenge-swim-then-stop-and-swim-out.json").read_bytes())
    swims, draws = (sum(isinstance(e, kind) for e in game.events) for kind in (Swam, Drew))
    assert summarise(CARDS, 4, [game])["turns"]["median"] == swims > draws


def test_an_unfinished_game_cannot_be_summarised():
    with pytest.raises(ValueError, match="finished"):
        summarise(CARDS, 2, [replay(opening().setup, [])])
