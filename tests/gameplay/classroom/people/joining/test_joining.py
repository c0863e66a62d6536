from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.people.joining import throttle
from gameplay.learning.models import Learner
from tests.client import Client
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import Lesson, with_card

pytestmark = pytest.mark.usefixtures("content")


def test_a_code_is_read_in_any_case_with_spaces_and_thai_digits(client):
    lesson = Lesson(code="AC34KM")
    page = client.get("/join/", {"code": " ac๓ ๔-km "}, follow=True)
    assert lesson.students[0].learner.name in page.text


def test_a_name_is_confirmed_before_it_is_claimed(client):
    lesson = Lesson()
    assert "Is this you?" in client.get(f"{lesson.join_url}?name={lesson.students[0].pk}").text
    assert not lesson.assignment.attendances.exists()


def test_a_claimed_name_is_refused_to_another_phone_until_it_is_freed():
    lesson = Lesson()
    first, student = lesson.start()[0], lesson.students[0]
    game = lesson.seat(student).table.get_absolute_url()
    second = lesson.join(student)
    assert "Another phone has that name" in second.reply.text
    lesson.about(student, "free")
    lesson.join(student, second)
    assert (first.get(game).status_code, second.get(game).status_code) == (404, 200)


def test_a_claim_opens_nothing_outside_its_session():
    lesson = Lesson()
    student = lesson.students[0]
    private = with_card(student).post("/play/", {"game": "classic", "seat2": "easy"}).url
    phone = lesson.join(student)
    assert phone.get(private).status_code == 404
    assert phone.get("/homework/").url == "/join/"


def test_a_student_of_another_class_cannot_be_claimed():
    lesson = Lesson()
    lesson.join(StudentFactory())
    assert not lesson.assignment.attendances.exists()


def test_classmates_who_share_a_phone_play_from_it():
    lesson = Lesson(size=6)
    shared = lesson.join(lesson.students[0])
    lesson.join(lesson.students[5], shared)
    for student in lesson.students[1:5]:
        lesson.join(student)
    lesson.press("next")
    page = shared.get(lesson.lobby_url, follow=True)
    assert sum(player["mine"] for player in page.context["players"]) == 2


def test_equal_nicknames_are_told_apart():
    lesson = Lesson(walk_ins=True)
    for nickname in ("Ploy", "ploy ", "Ploy"):
        lesson.walk_in(nickname)
    assert list(map(str, lesson.assignment.attendances.all())) == ["Ploy", "ploy (2)", "Ploy (3)"]


def test_a_nickname_is_measured_in_the_letters_that_a_reader_sees():
    lesson = Lesson(walk_ins=True)
    assert lesson.walk_in("ที่" * 20).reply.status_code == 302
    assert "at most 20 letters" in lesson.walk_in("a" * 21).reply.text


def test_closed_joining_stores_nobody_but_lets_a_freed_name_back():
    lesson = Lesson(walk_ins=True)
    lesson.walk_in("Ploy")
    lesson.press("close")
    known = Learner.objects.count()
    assert "closed joining" in lesson.walk_in("Late").reply.text
    assert Learner.objects.count() == known
    ploy = Learner.objects.get(name="Ploy")
    lesson.about(ploy, "free")
    assert lesson.join(ploy).reply.url == lesson.lobby_url


def test_a_removed_student_gives_way_to_a_bot_until_let_back():
    lesson = Lesson()
    phone, student = lesson.start()[0], lesson.students[0]
    lesson.about(student, "remove")
    assert lesson.sizes == [(3, 1)]
    assert "has removed you" in phone.get(lesson.lobby_url).text
    lesson.about(student, "let_back")
    assert phone.get(lesson.lobby_url).url == lesson.tables[0].get_absolute_url()


def test_a_new_name_reaches_the_table_as_text():
    lesson = Lesson()
    phone = lesson.start()[1]
    lesson.about(lesson.students[0], "rename", name="<b>Fah</b>")
    assert "&lt;b&gt;Fah&lt;/b&gt;" in phone.get(lesson.lobby_url, follow=True).text


def test_latecomers_get_a_new_table_and_then_its_bots_seats():
    lesson = Lesson()
    lesson.start()
    for _ in range(2):
        lesson.join(StudentFactory(school_class=lesson.school_class))
    assert lesson.sizes == [(4, 0), (2, 2)]


def test_the_teacher_moves_someone_before_the_start():
    lesson = Lesson(size=7)
    for student in lesson.students:
        lesson.join(student)
    assert "Table 1 is full" in lesson.about(lesson.students[1], "move", number=1).text
    lesson.about(lesson.students[0], "move", number=2)
    lesson.press("next")
    assert lesson.seat(lesson.students[0]).table.sitting.number == 2
    assert lesson.sizes == [(3, 0), (4, 0)]


class TestGuessing:
    def test_one_phones_mistakes_stop_it_alone(self, client):
        lesson = Lesson()
        codes = [client.get("/join/WRONG1/").status_code for _ in range(throttle.DEVICE_LIMIT + 1)]
        assert codes == [404] * throttle.DEVICE_LIMIT + [429]
        assert client.get(f"/card/{lesson.students[0].code}/").status_code == 429
        assert Client().get(lesson.join_url).status_code == 200

    def test_dropping_cookies_is_slowed_and_a_student_only_waits(self, client, monkeypatch):
        monkeypatch.setattr(throttle, "NETWORK_ALARM", 3)
        lesson = Lesson()
        assert [Client().get("/join/WRONG1/").status_code for _ in range(4)] == [404] * 3 + [429]
        assert client.get(lesson.join_url).status_code == 429
        monkeypatch.setattr(throttle, "PROBATION_SECONDS", 0)
        assert client.get(lesson.join_url).status_code == 200

    def test_homework_has_no_code_to_join_by(self, client):
        lesson = Lesson(
            place="homework", code="AC34KM", closes_at=timezone.now() + timedelta(days=1)
        )
        assert client.get(lesson.join_url).status_code == 404
