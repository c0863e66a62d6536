import pytest

from gameplay.learning.models import Learner
from gameplay.tables.models import Seat
from gameplay.tables.replay.steps import Replay
from tests.client import Client
from tests.gameplay.classroom.lesson import Lesson
from tests.gameplay.tables.scenes import committing, guest, lay, reread

pytestmark = pytest.mark.usefixtures("content")


def looks(seats):
    return [(str(seat), seat.avatar.key) for seat in seats]


def test_a_guests_choice_reaches_their_own_seat_and_no_other(client):
    me = guest(client)
    table = lay([Seat(learner=me), Seat(learner=me, is_companion=True), Seat()])
    others = [("Lotus", "lotus"), ("Zip bot", "bot-zip")]
    assert looks(reread(table).players) == [("Mango", "mango"), *others]
    with committing():
        client.post(f"/players/{me.pk}/", {"nickname": " น้ำฝน ", "avatar": "star"})
    after = reread(table)
    assert after.version > table.version
    assert looks(after.players) == looks(Replay.of(after).players) == [("น้ำฝน", "star"), *others]


def test_a_student_picks_a_picture_in_the_lobby_and_keeps_their_name():
    lesson = Lesson(size=2)
    learner, classmate = (student.learner for student in lesson.students)
    phone, lobby = lesson.join(lesson.students[0]), f"/class/{lesson.assignment.pk}/"
    url = f"/players/{learner.pk}/?next={lobby}"
    assert url in phone.get(lobby).text
    assert phone.post(url, {"nickname": "Rude", "avatar": "star"}).url == lobby
    assert Learner.objects.get(avatar="star").name == learner.name
    assert phone.post(f"/players/{classmate.pk}/", {"avatar": "star"}).status_code == 404
    assert Client().get(url).status_code == 404


@pytest.mark.parametrize(
    ("data", "message"),
    [({"nickname": "a" * 21}, "at most 20 letters"), ({"avatar": "bot-zip"}, "of these pictures")],
)
def test_a_bad_choice_is_refused_with_its_cause(client, data, message):
    assert message in client.post(f"/players/{guest(client).pk}/", data).text
    assert list(Learner.objects.values_list("name", "avatar")) == [("", "")]
