"""Turn timers, stand-ins and the bell."""

from datetime import timedelta

from django.utils import timezone

from gameplay.learning.models import Find
from gameplay.tables.models import Seat
from gameplay.tables.play import take_due_action
from tests.client import Client
from tests.gameplay.tables.scenes import guest, lay, reread, tap


def two_people(me, **options):
    return lay([Seat(learner=me), Seat(learner=guest(Client()))], turn_seconds=30, **options)


def test_a_turn_is_due_after_the_turn_time(me):
    table = two_people(me)
    assert timedelta(seconds=29) < table.due_at - table.events.last().at <= timedelta(seconds=30)


def test_a_stand_in_plays_on_and_earns_the_student_nothing(me, wait):
    table = two_people(me, is_live=True)
    wait(minutes=2)
    while not table.state.over:
        table = take_due_action(table)
    moves = table.events.filter(data__type="move")
    assert set(moves.values_list("actor", "learner")) == {("stand-in", None)}
    assert sum(table.state.scores) > 0
    assert not Find.objects.exists()


def test_a_students_own_find_is_credited(client, me):
    tap(client, two_people(me), piece="0", square="c1")
    assert list(me.finds.values_list("cycle", "step")) == [("opisthorchis", "snail")]


def test_the_student_takes_the_seat_back(client, me):
    table = take_due_action(two_people(me))
    assert "I am back" in client.get(table.get_absolute_url()).text
    client.post(f"/games/{table.pk}/back")
    assert not reread(table).players[0].is_away


def test_a_tap_that_the_stand_in_just_beat_also_takes_it_back(client, me):
    table = two_people(me)
    take_due_action(table)
    tap(client, table, piece="0", square="c1", version=table.version)
    assert not reread(table).players[0].is_away


def test_out_of_class_a_game_that_everyone_has_left_waits(me):
    table = two_people(me)
    while table.due_at:
        table = take_due_action(table)
    assert (table.state.round, table.state.turn) == (1, 1)


def test_the_bell_rings_by_itself_once(me):
    table = two_people(me, bell_at=timezone.now() + timedelta(seconds=10))
    assert table.due_at == table.bell_at
    table.bell_at = timezone.now()
    table = take_due_action(table)
    assert (table.state.last_round, table.bell_at, table.due_at) == (1, None, table.act_at)


def test_in_class_a_turns_time_runs_from_the_arrival_of_its_board(client, me, wait):
    table = two_people(me, is_live=True)
    wait(seconds=31)
    table = take_due_action(table)
    wait(seconds=20)
    client.get(f"{table.get_absolute_url()}stream")
    arrived = timezone.now()
    wait(seconds=11)
    client.get(f"{table.get_absolute_url()}stream")  # Reloading earns no more.
    table = take_due_action(table)
    assert not table.players[0].is_away
    assert abs(table.due_at - arrived - timedelta(seconds=30)) < timedelta(seconds=5)
    wait(seconds=20)
    assert take_due_action(table).players[0].is_away


def test_a_board_that_never_arrives_is_waited_for_only_so_long(me, wait):
    table = two_people(me, is_live=True)
    wait(seconds=80)
    table = take_due_action(table)
    assert table.due_at == table.created_at + timedelta(seconds=90)
    wait(seconds=11)
    assert take_due_action(table).players[0].is_away
