import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from gameplay.rules.events import Swam
from gameplay.rules.record import read_record
from lifecycle.models import Cycle, Step

pytestmark = pytest.mark.usefixtures("content")


def simulate(*arguments):
    out = StringIO()
    call_command("simulate", "--players=3", "--games=4", *arguments, stdout=out)
    return out.getvalue()


def test_json_is_all_that_is_printed(capsys):
    summary = json.loads(simulate("--json"))
    assert list(summary) == ["games", "cycles", "seats", "turns"]
    assert sum(cycle["played"] for cycle in summary["cycles"].values()) == 12
    assert sum(summary["seats"]) == pytest.approx(4)
    assert capsys.readouterr().err == ""


def test_the_same_seed_gives_the_same_games():
    assert simulate("--seed=1") == simulate("--seed=1") != simulate("--seed=2")


def test_records_are_written_with_the_current_points(tmp_path):
    Step.objects.exclude(points=None).update(points=2)
    simulate(f"--records={tmp_path / 'new'}")
    games = [read_record(path.read_bytes()) for path in (tmp_path / "new").iterdir()]
    assert [game.state.over for game in games] == [True] * 4
    assert set(games[0].state.card.points.values()) == {2}


def test_bad_input_names_the_cause(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(CommandError, match="Cannot write records"):
        simulate(f"--records={tmp_path / 'file'}")
    with pytest.raises(CommandError, match="--games"):
        simulate("--games=0")
    Cycle.objects.update(dealable=False)
    with pytest.raises(CommandError, match="a cycle for every seat"):
        simulate()


def test_knows_gives_each_players_chance_in_turn_order(tmp_path):
    summary = simulate("--challenge", "--knows=1,0,1", "--json", f"--records={tmp_path}")
    assert list(json.loads(summary)) == ["games", "cycles", "seats", "turns"]
    events = [e for path in tmp_path.iterdir() for e in read_record(path.read_bytes()).events]
    earned = {(event.player, event.strokes) for event in events if isinstance(event, Swam)}
    assert earned == {(0, 3), (1, 0), (2, 3)}


def test_without_knows_all_know_as_much_as_a_strong_bot():
    assert simulate("--challenge") == simulate("--challenge", "--knows=.8, .8, .8") != simulate()


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--knows=1,1,1", "needs --challenge"),
        ("--challenge --knows=1,1", "each of the 3 players, but has 2"),
        ("--challenge --knows=1,1,1,1", "each of the 3 players, but has 4"),
        ("--challenge --knows=1,90,1", "'90' is not one"),
        ("--challenge --knows=-0.1,1,1", "'-0.1' is not one"),
        ("--challenge --knows=1,nan,1", "'nan' is not one"),
        ("--challenge --knows=", "'' is not one"),
    ],
)
def test_bad_chances_name_the_cause(arguments, words):
    with pytest.raises(CommandError, match=words):
        simulate(*arguments.split())
