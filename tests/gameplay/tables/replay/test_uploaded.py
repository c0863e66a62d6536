import json
from html import unescape
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from gameplay.rules.record import read_record
from gameplay.tables.replay.record_faces import borrow_faces
from gameplay.tables.replay.steps import Replay
from gameplay.tables.replay.uploads import MAX_BYTES
from tests.client import Client
from tests.security.pages import scripts_in

RECORDS = Path(__file__).parents[2] / "rules" / "records"
TEXT = (RECORDS / "two-players.json").read_text()
RECORD = json.loads(TEXT)
CHALLENGE = json.loads((RECORDS / "challenge-two-players.json").read_text())
pytestmark = pytest.mark.usefixtures("content")


def send(client, text, **options):
    data = text.encode() if isinstance(text, str) else text
    return client.post("/replay/", {"record": SimpleUploadedFile("game.json", data)}, **options)


def changed(**parts):
    return json.dumps(RECORD | parts)


@pytest.mark.parametrize("path", sorted(RECORDS.glob("*.json")), ids=lambda path: path.stem)
def test_a_record_replays_to_its_own_end(client, path):
    game = read_record(path.read_text())
    replay = Replay(game, [], borrow_faces(game.setup))
    assert replay.table_at(replay.last).state == game.state
    page = client.get(send(client, path.read_text()).url, {"step": replay.last})
    assert f"Step {replay.last} of {replay.last}" in page.text


def test_a_swim_is_a_step_of_its_own(client):
    url = send(client, (RECORDS / "challenge-swim-then-stop-and-swim-out.json").read_text()).url
    assert "swam to b9" in client.get(url, {"step": 1}).context["parts"]["words"]


def test_a_plain_file_of_an_unfinished_game_is_shown_as_far_as_it_goes(client):
    url = send(client, changed(events=RECORD["events"][:2], result=None).encode()).url
    assert "The record stops here" in client.get(url, {"step": 2}).text


def test_it_is_kept_for_one_browser_until_the_next_upload(client):
    url = send(client, TEXT).url
    assert client.get(url).status_code == 200
    assert Client().get(url).url == "/replay/"
    send(client, changed(events=[], result=None))
    assert client.get(url).url == "/replay/"


def test_what_the_site_lacks_is_shown_by_its_key_as_text(client):
    text = TEXT.replace('"snail"', '"<hostile>a"').replace('"schistosoma"', '"<hostile>b"')
    url = send(client, text).url
    first = client.get(url).context["finds"]
    step = next(find["step"] for find in first if find["face"].host.key == "<hostile>a")
    page = client.get(url, {"step": step}).text
    assert "collected &lt;hostile&gt;a" in page
    assert "&lt;hostile&gt;b" in page
    assert "This site has no lesson for this step." in page
    assert scripts_in(page) == []


def with_first_swim(**parts):
    return json.dumps(CHALLENGE | {"events": [CHALLENGE["events"][0] | parts]})


EARLY_ROLL = changed(events=[{"type": "roll", "player": 0, "value": 3}])
REFUSED = {
    "Event 1 of the record breaks rule 4.1: A turn begins by revealing": EARLY_ROLL,
    "Event 2 of the record is damaged": changed(events=[RECORD["events"][0], {"type": "roll"}]),
    "record.players must be a list": changed(players=1),
    "do not make a legal game": changed(players=[]),
    "only records of formats 1 and 2": changed(format=3),
    "record.settings.challenge must be true": changed(format=2),
    "rule 8.2: A swim goes one square for each right answer": with_first_swim(strokes=0),
    "rule 8.1: A turn has 0 to 3 strokes": with_first_swim(strokes=4),
    "rule 8.2: There is no swim now": changed(events=CHALLENGE["events"]),
    "Event 1 of the record is damaged": with_first_swim(strokes="many"),
    "not the one that its events lead to": changed(result={"scores": [], "winners": []}),
    "another board": changed(board=[*RECORD["board"], "." * 9]),
    "cut short": TEXT[:500],
    "not a game record": b"\x1f\x8bnot text at all",
    "too large": TEXT + " " * MAX_BYTES,
}


@pytest.mark.parametrize("words", REFUSED)
def test_a_bad_record_is_refused_in_plain_words(client, words):
    assert words in unescape(send(client, REFUSED[words]).text)
    assert "record" not in client.session


@pytest.mark.parametrize(
    ("record", "words"),
    [
        (EARLY_ROLL, "เหตุการณ์ที่ 1 ในบันทึกผิดกติกาข้อ 4.1"),
        (with_first_swim(strokes=4), "หนึ่งตามีแรงว่าย 0 ถึง 3"),
        (changed(format=3), "รูปแบบที่ 1 และ 2"),
    ],
    ids=range(3),
)
def test_the_refusal_is_translated(client, record, words):
    assert words in send(client, record, headers={"Accept-Language": "th"}).text
