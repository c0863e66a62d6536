"""What a table's screens claim about the game."""

from pathlib import Path

from gameplay.rules.events import Bell, Halt
from gameplay.rules.record import read_record
from gameplay.tables.models import Seat, Table
from gameplay.tables.screen.frame import table_frame
from gameplay.tables.screen.result import verdict, winners
from gameplay.tables.supervision import call, reseat
from tests.gameplay.classroom.lesson import Lesson
from tests.gameplay.tables.scenes import against_bot, reread, tap


def part(table, name, mine=(0,)):
    return table_frame(reread(table), list(mine)).fragments[name]


def test_the_end_screen_rings_only_what_was_collected(client, me):
    table = against_bot(me)
    tap(client, table, piece="0", square="c1")
    call(table.pk, Halt())
    page = client.get(f"/games/{table.pk}/result/").text
    assert (page.count("larval got"), page.count("final got")) == (1, 0)


def test_with_no_points_nobody_gets_a_trophy(content):
    lesson = Lesson(size=2)
    phone = lesson.start()[0]
    [table] = lesson.tables
    call(table.pk, Halt())
    result = phone.get(f"/games/{table.pk}/result/").text
    assert "nobody wins" in result
    assert "nobody wins" in part(table, "ending", mine=())
    for page in (result, lesson.teacher.get(f"{lesson.url}projector/").text):
        assert "trophy" not in page
        assert 'won"' not in page


def test_a_tie_with_points_is_a_shared_win():
    record = Path(__file__).parents[1] / "rules/records/shared-win-at-the-bell.json"
    table = Table()
    table.state = read_record(record.read_text("utf-8")).state
    table.players = [Seat(player=player) for player in range(len(table.state.scores))]
    assert len(winners(table.state)) > 1
    assert "share the win" in verdict(table)


def test_the_last_round_is_announced_only_until_the_end(me):
    table = against_bot(me)
    call(table.pk, Bell())
    assert "Last round!" in part(table, "round")
    call(table.pk, Halt())
    assert part(table, "round") == "Finished"


def test_who_is_away_is_told_only_to_the_table_and_only_in_play(me):
    table = against_bot(me)
    reseat(table.pk, 0, is_away=True)
    assert "Away" in part(table, "chip-0")
    assert "Away" not in part(table, "chip-0", mine=())
    call(table.pk, Halt())
    assert "Away" not in part(table, "chip-0")
