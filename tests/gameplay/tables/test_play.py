import pytest
from django.utils import timezone

from gameplay.rules.actions import Move
from gameplay.rules.record import replay
from gameplay.rules.state import Phase
from gameplay.tables.clock import move_due_tables
from gameplay.tables.deck import Deck
from gameplay.tables.models import Actor, Edition, Seat, Table
from gameplay.tables.play import take_action
from gameplay.tables.storage import StaleError
from tests.gameplay.tables.scenes import against_bot, lay, reread, run_clock

TO_THE_SNAIL = Move(0, ("b1", "c1"))


def test_the_die_rolls_itself_when_no_card_can_be_played(me):
    assert against_bot(me, draws=["antidrug"]).state.phase is Phase.ROLLED
    assert against_bot(me, draws=["drug"]).state.phase is Phase.ROLL


def test_a_turn_ends_itself_when_no_card_can_be_played(me):
    assert take_action(against_bot(me), TO_THE_SNAIL, Actor.LEARNER).state.turn == 1
    holding_antilock = against_bot(me, draws=["antilock"])
    assert take_action(holding_antilock, TO_THE_SNAIL, Actor.LEARNER).state.phase is Phase.SPENT


def test_of_two_racing_actions_the_second_saves_nothing(me):
    table = against_bot(me)
    first = take_action(reread(table), TO_THE_SNAIL, Actor.LEARNER)
    with pytest.raises(StaleError):
        take_action(table, Move(1, ("a2", "a3")), Actor.LEARNER)
    assert reread(table).state == first.state
    assert table.events.filter(data__type="move").count() == 1


def test_each_event_names_its_actor(me):
    table = run_clock(take_action(against_bot(me), TO_THE_SNAIL, Actor.LEARNER))
    actors = {(event.data["player"], event.actor, event.learner) for event in table.events.all()}
    assert actors == {(0, "learner", me), (1, "bot", None)}


def test_the_stored_state_is_what_the_stored_events_replay_to(content):
    table = reread(run_clock(Deck().deal([Seat(), Seat(bot="strong"), Seat()])))
    assert table.finished_at
    assert replay(table.state.setup, table.game().events).state == table.state


def test_tables_dealt_from_the_same_content_share_its_copy(content):
    for _ in range(2):
        Deck().deal([Seat(), Seat()])
    assert Edition.objects.count() == 1


def test_the_clock_moves_bots_and_waits_for_people(me, wait):
    mine, bots = against_bot(me), lay([Seat(), Seat()])
    wait(seconds=1)
    move_due_tables()
    assert (reread(mine).version, reread(bots).version) == (mine.version, bots.version + 1)


def test_a_broken_table_holds_up_no_other(content, caplog, wait):
    broken, sound = lay([Seat(), Seat()]), lay([Seat(), Seat()])
    wait(seconds=1)
    Table.objects.filter(pk=broken.pk).update(state_json={})
    move_due_tables()
    assert reread(sound).version == sound.version + 1
    assert reread(broken).due_at > timezone.now()
    assert str(broken.pk) in caplog.text
