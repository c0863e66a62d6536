import pytest

from gameplay.learning.models import Find
from gameplay.rules.record import read_record
from gameplay.rules.state import Phase
from gameplay.tables.models import Seat, Table
from gameplay.tables.play import take_due_action
from tests.client import Client
from tests.gameplay.learning.answering import page_of, places
from tests.gameplay.tables.challenge.playing import answer, panel, strokes
from tests.gameplay.tables.scenes import against_bot, guest, lay, reread, run_clock, tap


@pytest.fixture
def table(me):
    return against_bot(me, challenge=True)


def swims(table):
    return [event.data for event in table.events.all() if event.data["type"] == "swim"]


def test_the_form_says_which_game_is_dealt(client, content):
    for game in ({"game": "classic"}, {"game": "challenge", "recall": "on"}):
        client.post("/play/", {"seat2": "easy"} | game)
    variants = [table.variant for table in Table.objects.order_by("created_at")]
    assert [(v.is_challenge, v.hides_hosts) for v in variants] == [(False, False), (True, True)]


def test_each_right_answer_of_three_earns_a_stroke_and_makes_no_version(client, table):
    answer(client, table, True, False, True)
    assert "answer" not in panel(client, table).context
    answer(client, table, True)  # For practice.
    assert (strokes(client, table), reread(table).version) == (2, table.version)


def test_only_a_first_answer_counts(client, table):
    [missed] = answer(client, table, False)
    client.post(f"/games/{table.pk}/quiz", places(missed))
    assert panel(client, table).context["quiz"].verdicts == [False]


def test_a_swim_goes_no_further_than_its_strokes_and_collects(client, table):
    answer(client, table, True)
    assert "no further" in tap(client, table, piece="0", square="c1")["HX-Trigger"]
    answer(client, table, True)
    tap(client, table, piece="0", square="c1")
    assert swims(table) == [
        {"type": "swim", "player": 0, "strokes": 2, "egg": 0, "path": ["b1", "c1"]}
    ]
    assert Find.objects.get().step == "snail"
    assert (
        read_record(client.get(f"/games/{table.pk}/record.json").content).state
        == reread(table).state
    )


def test_the_table_draws_rolls_and_ends_the_turn_by_itself(client, me):
    table = against_bot(me, challenge=True, draws=["drug"])
    tap(client, table, button="swim")
    assert reread(table).state.phase is Phase.ROLLED
    tap(client, table, piece="0", square="c1")
    assert reread(table).state.turn == 1


def test_a_dice_card_keeps_the_turn_open(client, me):
    table = against_bot(me, challenge=True, draws=["dice"])
    tap(client, table, button="swim")
    tap(client, table, piece="0", square="c1")
    assert reread(table).state.phase is Phase.SPENT


def test_unused_strokes_are_lost_and_an_open_question_waits(client, table):
    answer(client, table, True)
    waiting = panel(client, table).context["answer"]
    tap(client, table, button="swim")
    tap(client, table, piece="0", square="c1")
    run_clock(table)
    assert strokes(client, table) == 0
    assert answer(client, table, True) == [waiting]
    assert strokes(client, table) == 1


def test_answers_given_while_another_plays_count_for_ones_own_swim(client, me):
    first = Client()
    table = lay([Seat(learner=guest(first)), Seat(learner=me)], challenge=True)
    asked = answer(client, table, True, True)
    first.post(f"/games/{table.pk}/quiz", places(panel(client, table).context["answer"]))
    assert (strokes(first, table), strokes(client, table)) == (0, 2)
    assert False in page_of(client, asked[0].cycle).facts  # Met; known only on a second day.


def test_a_stand_in_swims_with_no_strokes(client, me):
    table = lay([Seat(learner=me), Seat(learner=guest(Client()))], challenge=True, turn_seconds=30)
    answer(client, table, True, True, True)
    assert swims(take_due_action(reread(table)))[0]["strokes"] == 0


def test_at_a_shared_screen_each_player_has_their_own_strokes(client, me):
    table = lay([Seat(learner=me), Seat(learner=me)], challenge=True)
    answer(client, table, True, True)
    tap(client, table, button="swim")
    tap(client, table, piece="0", square="c1")
    quiz = panel(client, table).context["quiz"]
    assert (quiz.player, quiz.strokes) == (1, 0)


def test_a_player_with_no_swim_to_come_can_go_on_answering(client, me):
    table = lay([Seat(learner=me), Seat(learner=guest(Client()))], challenge=True, max_rounds=1)
    tap(client, table, button="swim")
    tap(client, table, piece="0", square="c1")
    assert len(set(answer(client, table, *[True] * 5))) == 5
    assert "For your notebook" in panel(client, table).text
