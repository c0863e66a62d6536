from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.tables.models import Table
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import Lesson, signed_in, with_card
from tests.gameplay.tables.scenes import run_clock, tap

DAY = timedelta(days=1)


@pytest.fixture
def lesson(content):
    return Lesson(place="homework", title="Flukes", closes_at=timezone.now() + DAY)


def play(phone, lesson, **data):
    return phone.post(f"/homework/{lesson.assignment.pk}/play", data, follow=True)


def test_a_student_sees_what_is_due_and_goes_on_from_another_device(lesson):
    phone, laptop = with_card(lesson.students[0]), with_card(lesson.students[0])
    assert "Flukes" in phone.get("/homework/").text
    table = play(phone, lesson).context["table"]
    assert run_clock(table).act_at is None
    assert table.get_absolute_url() in laptop.get("/homework/").text
    assert play(laptop, lesson).context["table"] == table


def test_a_renewed_card_signs_the_old_one_out(lesson):
    phone = with_card(lesson.students[0])
    game = play(phone, lesson).context["table"].get_absolute_url()
    lesson.students[0].renew_card()
    assert phone.get(game).status_code == 404
    assert with_card(lesson.students[0]).get(game).status_code == 200


def test_signing_out_leaves_nothing_for_the_next_person(lesson):
    phone = with_card(lesson.students[0])
    phone.post("/leave")
    assert phone.get("/homework/").url == "/join/"


def test_it_cannot_be_started_early(content, wait):
    now = timezone.now()
    lesson = Lesson(place="homework", opens_at=now + DAY / 2, closes_at=now + DAY)
    assert "not open now" in play(with_card(lesson.students[0]), lesson).text
    assert not Table.objects.exists()
    wait(hours=13)
    assert play(with_card(lesson.students[0]), lesson).context["table"]


def test_closing_stops_a_game_and_an_extension_lets_one_student_go_on(lesson, wait):
    phone = with_card(lesson.students[0])
    table = run_clock(play(phone, lesson).context["table"])
    wait(days=1, minutes=1)
    phone, other = (with_card(student) for student in lesson.students[:2])
    lesson.teacher = signed_in(lesson.school_class.owner)
    assert "has closed" in tap(phone, table, button="end")["HX-Trigger"]
    lesson.about(lesson.students[0], until="1/1/2640")
    assert "has closed" not in tap(phone, table, button="end")["HX-Trigger"]
    assert "not open now" in play(other, lesson).text


def test_classmates_find_each_other_and_play(lesson):
    host, friend = (with_card(student) for student in lesson.students[:2])
    room = play(host, lesson, button="classmates").context["room"].get_absolute_url()
    assert room in friend.get("/homework/").text
    assert with_card(StudentFactory()).post(room).status_code == 404
    friend.post(room)
    table = host.post(room, {"button": "start"}, follow=True).context["table"]
    assert {seat.learner_id for seat in table.players} == {s.pk for s in lesson.students[:2]}
    assert table.sitting.assignment == lesson.assignment


def test_a_renewed_card_cannot_go_on_with_the_turn_it_was_in(lesson):
    phone = with_card(lesson.students[0])
    table = run_clock(play(phone, lesson).context["table"])
    lesson.students[0].renew_card()
    tap(phone, table, button="roll", version=table.version)
    tap(phone, table, piece="0", square="b1", version=table.version)
    assert table.events.filter(version__gt=table.version).count() == 0
    assert tap(phone, table, button="roll").status_code == 404
