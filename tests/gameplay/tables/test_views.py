import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from gameplay.rules.errors import Violation
from gameplay.rules.record import read_record
from gameplay.tables.models import Seat, Table
from gameplay.tables.refusals import REFUSALS
from gameplay.tables.supervision import reseat
from lifecycle.models import Cycle, Step
from tests.client import Client
from tests.gameplay.tables.scenes import against_bot, committing, guest, lay, reread, run_clock, tap


def notice(response):
    return json.loads(response["HX-Trigger"])["notice"]["text"]


class TestNewGame:
    def test_a_visitor_needs_no_account(self, client, content):
        response = client.post(
            "/play/", {"game": "classic", "seat2": "strong", "seat4": "person"}, follow=True
        )
        seats = response.context["table"].players
        assert sorted(seat.is_bot for seat in seats) == [False, False, True]
        assert [seat.bot for seat in seats if seat.is_bot] == ["strong"]

    def test_nobody_plays_alone(self, client, content):
        assert "seat2" in client.post("/play/", {"seat2": ""}).context["form"].errors

    def test_too_few_cycles_are_explained(self, client, content):
        Cycle.objects.exclude(key="fasciola").update(status="retired")
        assert "Too few cycles" in client.post("/play/", {"game": "classic", "seat2": "easy"}).text
        assert not Table.objects.exists()

    def test_the_front_page_leads_back_to_an_unfinished_game(self, client, me):
        table = against_bot(me)
        assert table.get_absolute_url() in client.get("/").text
        assert table.get_absolute_url() not in Client().get("/").text


class TestActing:
    def test_collecting_a_host_teaches_it(self, client, me):
        reply = tap(client, against_bot(me), piece="0", square="c1").text
        lesson = reply[reply.index('id="lesson"') :]
        assert "Bithynia" in lesson
        assert "Cercaria" in lesson
        assert 'href="/cycles/opisthorchis/#snail"' in lesson
        assert "Needs next: <b>Freshwater fish</b>" in lesson

    def test_a_host_out_of_order_says_why_nothing_happened(self, client, me):
        reply = tap(client, against_bot(me), piece="0", square="a3").text
        assert "To reach the cercaria stage, this egg first needs: Freshwater snail" in reply

    def test_the_cheapest_way_is_taken_unless_all_steps_are_asked_for(self, client, me):
        short, long = against_bot(me, rolls=[4]), against_bot(me, rolls=[4])
        tap(client, short, piece="0", square="c1")
        tap(client, long, piece="0", square="c1", all_steps="4")
        assert (reread(short).state.steps_left, reread(long).state.steps_left) == (2, 0)

    def test_a_double_tap_acts_once(self, client, me):
        table = against_bot(me, rolls=[4])
        tap(client, table, piece="0", square="b1", version=table.version)
        again = tap(client, table, piece="1", square="b1", version=table.version)
        assert "already moved on" in notice(again)
        assert int(again["Frame-Version"]) == reread(table).version == table.version + 1

    @pytest.mark.parametrize(
        ("fields", "why"),
        [
            ({"piece": "0", "square": "e1"}, "more steps than are left"),
            ({"piece": "0", "square": "i9"}, "more steps than are left"),
            ({"piece": "0", "square": "a1"}, "at least one step"),
            ({"piece": "drug", "square": "c1"}, "not in the player's hand"),
            ({"button": "end"}, "before the roll is spent"),
            ({"button": "roll"}, "takes a Dice card"),
            ({"square": "b1"}, "Choose an egg"),
            ({"piece": "7", "square": "z0"}, "Choose an egg"),
            ({"button": "end", "version": "x"}, "Choose an egg"),
        ],
    )
    def test_an_illegal_action_changes_nothing_and_says_why(self, client, me, fields, why):
        table = against_bot(me)
        assert why in notice(tap(client, table, **fields))
        assert reread(table).state_json == table.state_json

    def test_a_lock_is_named_as_the_obstacle(self, client, me):
        table = against_bot(me, rolls=[4])
        tap(client, table, piece="0", square="c1")
        assert "Lock" in notice(tap(client, table, piece="1", square="c1"))

    def test_a_refusal_is_in_the_players_language(self, client, me):
        client.cookies["django_language"] = "th"
        assert notice(tap(client, against_bot(me), button="end")) == "ต้องเดินให้ครบแต้มก่อนจบตา"

    def test_every_broken_rule_has_a_sentence(self):
        assert set(REFUSALS) == set(Violation)

    def test_a_plain_form_works_without_htmx(self, client, me):
        table = against_bot(me)
        data = {"version": table.version, "piece": "0", "square": "c1"}
        assert "Bithynia" in client.post(f"/games/{table.pk}/act", data, follow=True).text
        assert "moved on" not in client.post(f"/games/{table.pk}/act", data, follow=True).text
        other = data | {"square": "a3"}
        assert "already moved on" in client.post(f"/games/{table.pk}/act", other, follow=True).text


class TestSeats:
    @pytest.mark.parametrize("route", ["", "stream", "result/", "record.json"])
    @pytest.mark.parametrize("has_played", [True, False])
    def test_a_game_does_not_exist_for_anyone_else(self, me, route, has_played):
        other = Client()
        if has_played:
            guest(other)
        table = against_bot(me)
        assert other.get(f"/games/{table.pk}/{route}").status_code == 404
        assert tap(other, table, piece="0", square="c1").status_code == 404

    def test_nobody_acts_for_another_person(self, client, me):
        table = lay([Seat(learner=guest(Client())), Seat(learner=me)])
        assert "another player's turn" in notice(tap(client, table, piece="0", square="c1"))
        assert reread(table).version == table.version

    def test_nobody_acts_for_a_bot(self, client, me):
        table = lay([Seat(), Seat(learner=me)])
        assert "another player's turn" in notice(tap(client, table, piece="0", square="c1"))

    def test_people_at_one_screen_take_turns(self, client, me):
        table = lay([Seat(learner=me), Seat(learner=me)], rolls=[2, 2])
        tap(client, table, piece="0", square="c1")
        run_clock(table)
        assert "/cycles/spirometra/#copepod" in tap(client, table, piece="0", square="g9").text
        assert reread(table).state.locks == {"c1", "g9"}


class TestThePage:
    def test_the_future_stays_on_the_server(self, client, me):
        table = against_bot(me)
        assert table.seed not in client.get(table.get_absolute_url()).text
        assert len(client.get(f"/games/{table.pk}/record.json").json()["events"]) == 2

    def test_later_edits_leave_a_dealt_game_alone(self, client, me):
        table = against_bot(me)
        Step.objects.filter(cycle__key="opisthorchis").delete()
        assert "Bithynia" in tap(client, table, piece="0", square="c1").text

    def test_a_new_game_follows_the_edits_and_keeps_them_as_text(self, client, me):
        Step.objects.update(headline_en="<script>*Grown*</script>")
        reply = tap(client, against_bot(me), piece="0", square="c1").text
        assert "&lt;script&gt;<em>Grown</em>" in reply

    def test_the_end_screen_explains_the_result_and_its_record_replays(self, client, me):
        table = against_bot(me, max_rounds=1)
        assert client.get(f"/games/{table.pk}/result/").status_code == 302
        tap(client, table, piece="0", square="c1")
        table = run_clock(table)
        page = client.get(f"/games/{table.pk}/result/").text
        assert "Nobody scored, so nobody wins." in page
        assert "The last round was played." in page
        assert "/cycles/opisthorchis/#fish" in page
        assert "/cycles/spirometra/#frog" in page
        assert read_record(client.get(f"/games/{table.pk}/record.json").text).state == table.state

    def test_how_to_play_marks_our_rulings(self, client, db):
        page = client.get("/how-to-play/").text
        assert "Our ruling</span> If none of them did" in page
        assert "<li>A tie goes to" in page


class TestTheRememberedTable:
    @pytest.fixture
    def table(self, me):
        return against_bot(me)

    def test_it_spares_an_action_the_reading_of_its_table(self, client, table):
        with CaptureQueriesContext(connection) as queries:
            client.post(f"/games/{table.pk}/act", {"version": 1, "piece": "0", "square": "c1"})
        assert [query["sql"] for query in queries if 'FROM "tables_' in query["sql"]] == []
        assert reread(table).state.locks == {"c1"}

    def test_it_loses_to_a_change_by_another_process(self, client, table, monkeypatch):
        with monkeypatch.context() as elsewhere, committing():
            elsewhere.setattr("gameplay.tables.storage.cache_table", lambda table: None)
            reseat(table.pk, 0, turn_seconds=60)
        move = {"version": 1, "piece": "0", "square": "c1"}
        reply = client.post(f"/games/{table.pk}/act", move, headers={"HX-Request": "true"})
        assert "moved on" in notice(reply)
        assert reread(table).state.locks == set()
