"""What a player is told on landing on a host that collects nothing."""

import pytest

from gameplay.tables.faces import read_faces
from gameplay.tables.screen.words import why_nothing_happened
from lifecycle.models import Cycle, Host, Role
from tests.gameplay.tables.scenes import against_bot


def reason(table, square, why="not_on_card"):
    miss = {"why": why, "host": table.state.setup.hosts[square], "needs": "snail"}
    return why_nothing_happened(table, {"player": 0, "path": [square], "miss": miss})


@pytest.mark.parametrize(
    ("square", "words"),
    [
        ("g7", "the larvae of Opisthorchis viverrini do not develop in it"),
        ("f5", "Opisthorchis viverrini does not grow into an egg-laying adult in it"),
        ("f6", "not on your card"),  # The content avoids calling a pig right or wrong.
    ],
)
def test_a_host_is_called_wrong_only_where_the_content_says_so(me, square, words):
    assert words in reason(against_bot(me), square)


def test_a_host_that_comes_later_names_the_stage_to_reach_first(me):
    assert "To reach the cercaria stage" in reason(against_bot(me), "a3", "out_of_order")


def test_a_real_host_off_the_card_outranks_its_trap(me):
    frog = Host.objects.get(key="frog")
    steps = Cycle.objects.get(key="opisthorchis").steps
    steps.create(key="frog", host=frog, role=Role.PARATENIC, on_card=False)
    assert "a real host of Opisthorchis viverrini" in reason(against_bot(me), "g7")


def test_recall_mode_says_the_same_of_every_host(me):
    table = against_bot(me, recall=True)
    told = [reason(table, "g7"), reason(table, "f6"), reason(table, "a3", "out_of_order")]
    assert len({line.split(":", 1)[1] for line in told}) == 1


def test_an_edition_without_reasons_says_only_that_it_is_off_the_card(me):
    table = against_bot(me)
    copy = table.edition.faces
    for cycle in copy["en"]["cycles"].values():
        del cycle["others"]
    table.faces_by_language = {"en": read_faces(copy, "en")}
    assert "not on your card" in reason(table, "g7")
