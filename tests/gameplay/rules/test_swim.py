"""The challenge game's rules. What needs questions or a clock is in tables/challenge/ as well."""

from random import Random
from statistics import mean

import pytest

from gameplay.rules.actions import Swim
from gameplay.rules.bots import easy, strong
from gameplay.rules.errors import Violation
from gameplay.rules.events import Drew, Rolled, Swam
from gameplay.rules.setup import Settings
from gameplay.rules.state import Egg, Phase
from gameplay.rules.turn import apply
from tests.gameplay.rules.scenes import (
    ANTILOCK,
    DICE,
    STOP,
    idle_turn,
    move,
    opening,
    play,
    refused,
    scene,
    settled,
)

CHALLENGE = Settings(challenge=True)


def about_to_swim(*eggs, **options):
    return scene(*eggs, settings=CHALLENGE, **options)._replace(phase=Phase.SWIM)


def swim(state, strokes, egg=None, path=""):
    return apply(state, Swam(state.turn, strokes, egg, tuple(path.split())))


def test_8_1_c_three_questions_earn_no_more_than_three_strokes():
    for strokes in range(4):
        assert swim(about_to_swim(), strokes).phase is Phase.DRAW
    for strokes in (-1, 4):
        with refused(Violation.NOT_A_STROKE_COUNT):
            swim(about_to_swim(), strokes)


def test_8_2_c_every_turn_opens_with_one_swim():
    first = opening(settings=CHALLENGE)
    for state in (first, idle_turn(swim(first, 0))):
        with refused(Violation.SWIM_FIRST):
            apply(state, Drew(state.turn, DICE))
        with refused(Violation.NO_SWIM_NOW):
            swim(swim(state, 1), 1)


def test_8_2_c_the_classic_game_has_no_swim():
    with refused(Violation.NO_SWIM_NOW):
        swim(opening(), 0)


@pytest.mark.parametrize("path", ["a2", "a2 b2"])
def test_8_2_c_an_egg_swims_up_to_its_strokes(path):
    assert swim(about_to_swim(), 2, 1, path).eggs[0] == (Egg("a1"), Egg(path[-2:]), Egg("a1"))


@pytest.mark.parametrize(
    ("strokes", "egg", "path", "code"),
    [
        (2, 1, "a2 b2 c2", Violation.TOO_FEW_STROKES),
        (0, 1, "a2", Violation.TOO_FEW_STROKES),
        (3, 0, "e3", Violation.EGG_SETTLED),
        (3, 1, "", Violation.EMPTY_PATH),
        (3, 3, "a2", Violation.NO_SUCH_EGG),
        (3, -1, "a2", Violation.NO_SUCH_EGG),
        (3, None, "a2", Violation.NO_SUCH_EGG),
    ],
)
def test_8_2_c_any_other_swim_is_refused(strokes, egg, path, code):
    with refused(code):
        swim(about_to_swim(settled("cat")), strokes, egg, path)


def test_8_2_c_unused_strokes_are_lost():
    assert swim(about_to_swim(), 3) == swim(about_to_swim(), 0)
    assert swim(about_to_swim(), 3, 0, "a2") == swim(about_to_swim(), 1, 0, "a2")


@pytest.mark.parametrize(
    ("path", "tokens", "code"),
    [
        ("b2", {}, Violation.NOT_A_STEP),
        ("b1 a1", {}, Violation.SQUARE_REVISITED),
        ("a0", {}, Violation.OFF_THE_BOARD),
        ("b1 c1 c2", {"locks": ["c1"]}, Violation.BLOCKED_BY_LOCK),
        ("b1 c1", {"drugs": {"c1": 1}}, Violation.BLOCKED_BY_DRUG),
    ],
)
def test_8_3_c_a_swim_follows_the_rules_for_a_path(path, tokens, code):
    with refused(code):
        swim(about_to_swim(**tokens), 3, 0, path)


def test_8_3_c_a_swim_collects_by_landing():
    landed = swim(about_to_swim(drugs={"c1": 0}), 3, 0, "b1 c1")
    assert (landed.eggs[0][0], landed.locks) == (Egg("c1", 1), {"c1"})
    assert swim(about_to_swim(), 3, 0, "b1 c1 c2").eggs[0][0] == Egg("c2")


def test_8_3_c_no_card_is_played_before_it():
    with refused(Violation.SWIM_FIRST):
        play(about_to_swim(hand=[ANTILOCK], locks=["c1"]), ANTILOCK, "c1")


def test_8_3_c_the_egg_that_swam_may_still_move():
    state = apply(apply(swim(about_to_swim(), 2, 0, "b1 c1"), Drew(0, DICE)), Rolled(0, 1))
    assert move(state, 0, "d1").eggs[0][0] == Egg("d1", 2)


def test_8_3_c_a_stop_does_not_undo_it():
    state = apply(swim(about_to_swim(), 2, 0, "b1 c1"), Drew(0, STOP))
    assert (state.turn, state.eggs[0][0]) == (1, Egg("c1", 1))


def test_8_4_c_a_swim_that_leaves_its_player_out_is_the_whole_turn():
    going_on = swim(about_to_swim(Egg("e3", 2), settled("dog")), 1, 0, "e4")
    assert (going_on.turn, going_on.phase) == (0, Phase.DRAW)
    out = swim(about_to_swim(Egg("e3", 2), settled("dog"), settled("human")), 1, 0, "e4")
    assert (out.turn, out.phase, out.scores) == (1, Phase.SWIM, (24, 0))


def test_8_5_c_strokes_are_counted_only_at_the_swim_so_questions_may_wait_or_be_passed_over():
    arrived = idle_turn(swim(opening(settings=CHALLENGE), 0))
    assert swim(arrived, 3, 0, "h9 h8 h7").eggs[1][0].square == "h7"
    assert apply(swim(arrived, 0), Drew(1, DICE)).phase is Phase.ROLL


@pytest.mark.parametrize(("bot", "chance"), [(easy, 1 / 2), (strong, 4 / 5)])
def test_8_6_c_a_bot_earns_each_stroke_by_chance(bot, chance):
    state, rng = about_to_swim(), Random(1)
    strokes = [bot.choose(state, rng).strokes for _ in range(600)]
    assert mean(strokes) / 3 == pytest.approx(chance, abs=0.045)
    assert set(strokes) >= {1, 2, 3}


def test_strong_swims_to_collect_and_stays_put_with_no_stroke():
    state = about_to_swim(Egg("e3", 2))
    assert swim(state, 2, 0, " ".join(strong.swim(state, 2).path)).scores == (10, 0)
    assert strong.swim(state, 0) == Swim(0)
