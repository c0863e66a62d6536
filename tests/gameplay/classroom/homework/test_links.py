from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.models import Assignment, WrongGuess
from gameplay.classroom.people.joining.throttle import DEVICE_LIMIT
from tests.client import Client
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import Lesson, show_card, with_card

DAY = timedelta(days=1)


@pytest.fixture
def lesson(content):
    lesson = Lesson(size=2, place="homework", title="Flukes", closes_at=timezone.now() + DAY)
    lesson.link = f"/homework/{lesson.assignment.pk}/"
    return lesson


def say_yes(phone, student):
    return phone.post("/card/", {"button": f"yes:{student.pk}"}, follow=True)


def test_the_copied_link_asks_for_a_card_once_and_leads_to_that_homework_alone(lesson):
    student, phone = lesson.students[0], Client()
    same = {"teacher": lesson.assignment.teacher, "school_class": lesson.school_class}
    Assignment.objects.create(place="homework", title="Worms", closes_at=timezone.now(), **same)
    link = f"{lesson.link}?openExternalBrowser=1"
    assert f'{link}" readonly' in lesson.teacher.get(lesson.url).text
    asked = phone.get(link).text
    assert "The code on your card" in asked
    assert not any(str(name) in asked for name in ("Flukes", student, lesson.school_class))
    assert phone.post("/join/", {"code": "A" * 10}).status_code == 404
    assert "Is this you?" in phone.post("/join/", {"code": student.code}, follow=True).text
    page = say_yes(phone, student)
    assert page.redirect_chain == [(lesson.link, 302)]
    assert "Flukes" in page.text
    assert "Worms" not in page.text
    assert "Play against bots" in phone.get(link).text


def test_a_shared_phone_changes_hands_and_comes_back_with_a_scanned_card(lesson):
    first, second = lesson.students
    phone = with_card(first)
    assert f"<h1>{first}</h1>" in phone.get(lesson.link).text
    assert "The code on your card" in phone.post(lesson.link, follow=True).text
    phone.get(f"/card/{second.code}/")
    page = say_yes(phone, second)
    assert page.redirect_chain == [(lesson.link, 302)]
    assert f"<h1>{second}</h1>" in page.text


def test_a_link_opened_long_ago_does_not_steer_the_next_sign_in(lesson, wait):
    phone = Client()
    phone.get(lesson.link)
    wait(hours=2)
    assert show_card(phone, lesson.students[0]).url == "/homework/"


def test_another_class_is_told_so_and_sees_nothing_of_it(lesson):
    page = with_card(StudentFactory()).get(lesson.link)
    assert page.status_code == 404
    assert "for another class" in page.text
    assert "Flukes" not in page.text


def test_it_says_when_the_homework_is_early_closed_or_deleted(lesson, wait):
    phone = with_card(lesson.students[0])
    Assignment.objects.update(opens_at=timezone.now() + DAY / 2)
    assert "not open yet" in phone.get(lesson.link).text
    wait(days=2)
    closed = phone.get(lesson.link).text
    assert "It has closed" in closed
    assert "Play against bots" not in closed
    lesson.teacher.post(f"{lesson.url}delete/")
    for visitor in (phone, Client()):
        assert "may have deleted it" in visitor.get(lesson.link).text
    assert not WrongGuess.objects.exists()


def test_opening_the_link_again_does_not_lift_the_throttle(lesson):
    phone = Client()
    for _ in range(DEVICE_LIMIT):
        phone.post("/join/", {"code": "A" * 10})
    phone.post(lesson.link, follow=True)
    assert phone.post("/join/", {"code": lesson.students[0].code}).status_code == 429
