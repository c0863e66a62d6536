from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from gameplay.learning.models import Answer, Find
from gameplay.tables.models import Seat, Table
from tests.gameplay.tables.scenes import against_bot, guest, lay, reread, tap

RECORD = Path(__file__).parents[1] / "0.1.0" / "record.json"


def _game(**script):
    client = Client()
    return client, against_bot(guest(client), **script)


def _act(client, table, **fields):
    return client, f"/games/{table.pk}/act", {"version": reread(table).version} | fields


def new_game():
    data = {"seat2": "strong", "seat3": "easy", "seat4": "person", "recall": "on"}
    yield Client(), "/play/", data
    table = Table.objects.get()
    seated = sorted(seat.bot if seat.is_bot else "person" for seat in table.seats.all())
    assert seated == ["easy", "person", "person", "strong"]
    assert table.recall


def move_egg():
    client, table = _game(rolls=[4])
    yield _act(client, table, piece="0", square="c1")
    assert (reread(table).version, reread(table).state.steps_left) == (table.version + 1, 2)
    assert Find.objects.get().step == "snail"


def move_egg_with_all_steps():
    client, table = _game(rolls=[4])
    yield _act(client, table, piece="0", square="c1", all_steps="4")
    assert (reread(table).version, reread(table).state.steps_left) == (table.version + 1, 0)


def play_dice_card():
    client, table = _game(draws=["dice"] * 6, rolls=[2, 3])
    yield _act(client, table, button="dice")
    assert reread(table).version == table.version + 1
    assert "dice" not in reread(table).state.hands[0]


def end_turn():
    client, table = _game(draws=["dice"] * 6)
    tap(client, table, piece="0", square="c1")
    assert reread(table).state.turn == 0
    yield _act(client, table, button="end")
    assert (reread(table).version, reread(table).state.turn) == (table.version + 2, 1)


def hint():
    client, table = _game(recall=True)
    yield client, f"/games/{table.pk}/hint", {"hints": "0"}
    assert table.seats.get(player=0).hints == ["snail"]


def back():
    client = Client()
    table = lay([Seat(learner=guest(client), is_away=True), Seat()])
    assert table.seats.get(player=0).is_away
    yield client, f"/games/{table.pk}/back", {}
    assert not table.seats.get(player=0).is_away


def quick_question():
    client, table = _game()
    yield client, f"/games/{table.pk}/question", {}
    assert Answer.objects.get().purpose == "waiting"


def guide():
    yield Client(), "/guide/", {}
    assert Table.objects.get().is_guided


def skip_guide():
    client = Client()
    assert "No, thanks" in client.get("/").text
    yield client, "/guide/", {"skip": ""}
    assert "No, thanks" not in client.get("/").text
    assert not Table.objects.exists()


def upload_record():
    client, record = Client(), SimpleUploadedFile("record.json", RECORD.read_bytes())
    reply = yield client, "/replay/", {"record": record}
    assert reply.url.startswith("/replay/")
    assert client.get(reply.url).status_code == 200


def answer_for_a_stroke():
    client = Client()
    url = f"{against_bot(guest(client), challenge=True).get_absolute_url()}quiz"
    answer = client.get(url).context["answer"]
    right = [option.key for option in answer.question.options].index(answer.question.answer[0])
    reply = yield client, url, {"answer": answer.pk, "place-0": right}
    assert 'data-strokes="1"' in reply.text


def name_and_avatar():
    client = Client()
    learner = guest(client)
    yield client, f"/players/{learner.pk}/", {"nickname": "Fah", "avatar": "star"}
    learner.refresh_from_db()
    assert (learner.name, learner.avatar) == ("Fah", "star")
