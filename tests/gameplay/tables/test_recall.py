import re

import pytest

from gameplay.rules.events import Halt
from gameplay.tables.models import Table
from gameplay.tables.screen.frame import table_frame
from gameplay.tables.supervision import call
from tests.gameplay.tables.scenes import against_bot, committing, reread, tap


def screen(table):
    """Everything on the game page but the board's tiles."""
    return table_frame(reread(table), [0]).html().lower()


def hint(client, table, seen):
    client.post(f"/games/{table.pk}/hint", {"button": f"hints:{seen}"})


@pytest.fixture
def table(me):
    return against_bot(me, rolls=[4], recall=True)


def test_it_is_a_choice_in_solo_play(client, content):
    client.post("/play/", {"game": "classic", "seat2": "easy", "recall": "on"})
    assert Table.objects.get().recall


def test_nothing_gives_a_host_away(client, table):
    shown = screen(table)
    for giveaway in ("snail", "fish", "human", "cat.", "dog", "copepod", "frog", "*", "/cycles/"):
        assert giveaway not in shown
    assert "Quick question" not in client.get(table.get_absolute_url()).text
    assert client.post(f"/games/{table.pk}/question").status_code == 204
    assert client.get(f"/games/{table.pk}/record.json").status_code == 302


def test_a_collected_host_turns_up_and_the_next_does_not(client, table):
    tap(client, table, piece="0", square="c1")
    assert "freshwater snail" in screen(table)
    assert "fish" not in screen(table)


def test_a_miss_does_not_say_whether_the_host_is_on_the_card(client, table):
    tap(client, table, piece="0", square="a3")
    assert "cannot collect it now" in screen(table)
    assert "snail" not in screen(table)


def test_a_hint_turns_up_the_next_host_alone_and_is_counted(client, table):
    hint(client, table, 0)
    hint(client, table, 1)
    assert reread(table).players[0].hints == ["snail"]
    assert "needs next: <b>freshwater snail" in screen(table)
    assert "hints used: 1" in screen(table)
    tap(client, table, piece="0", square="c1")
    hint(client, table, 1)
    assert reread(table).players[0].hints == ["snail", "fish"]


def test_no_lesson_is_linked_until_the_end(client, table):
    def lessons():
        return re.findall(
            r'"/(?:cycles|hosts|glossary)/', client.get(table.get_absolute_url()).text
        )

    tap(client, table, piece="0", square="c1")
    hint(client, table, 0)
    assert reread(table).players[0].hints == ["fish"]
    assert lessons() == []
    with committing():
        call(table.pk, Halt())
    assert lessons()
