from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.models import Assignment
from gameplay.tables.clock import move_due_tables
from gameplay.tables.models import Table
from tests.gameplay.classroom.lesson import Lesson, with_card
from tests.gameplay.classroom.steps.exam.test_exams import take
from tests.gameplay.tables.scenes import committing, play_to_the_end, reread, run_clock

pytestmark = pytest.mark.usefixtures("content")
LATER = "31/12/2199"


def homework(**options):
    lesson = Lesson(
        size=2, place="homework", closes_at=timezone.now() + timedelta(seconds=20), **options
    )
    lesson.phones = [with_card(student) for student in lesson.students]
    lesson.play_url = f"/homework/{lesson.assignment.pk}/play"
    return lesson


def between_classmates(lesson):
    host, friend = lesson.phones
    room = host.post(lesson.play_url, {"button": "classmates"}).url
    friend.post(room)
    host.post(room, {"button": "start"})
    return run_clock(Table.objects.get())


def test_a_game_stops_at_the_deadline_says_so_and_goes_on_with_more_time(wait):
    lesson = homework()
    table = between_classmates(lesson)
    for _minute in range(3):
        wait(minutes=1)
        with committing():
            move_due_tables()
    stopped = reread(table)
    assert (stopped.state, stopped.version, stopped.due_at) == (
        table.state,
        table.version + 1,
        None,
    )
    assert "has closed" in lesson.phones[0].get(table.get_absolute_url()).text
    for student in lesson.students:
        assert "now closes 31/12/2199" in lesson.about(student, until=LATER).text
    assert reread(table).due_at


def test_a_game_played_out_after_the_deadline_counts_only_for_who_had_more_time(wait):
    lesson = homework()
    table = between_classmates(lesson)
    lesson.about(lesson.students[0], until=LATER)
    wait(minutes=1)
    play_to_the_end(table)
    pages = [phone.get("/homework/").text for phone in lesson.phones]
    assert ["Games finished: 1 of 1" in page for page in pages] == [True, False]


def test_an_extension_cannot_be_in_the_past(wait):
    lesson = homework()
    wait(days=5)
    yesterday = f"{timezone.now() - timedelta(days=2):%d/%m/%Y}"
    assert "already passed" in lesson.about(lesson.students[0], until=yesterday).text


def test_a_test_can_be_sat_again_at_home():
    lesson = homework(games=0, has_posttest=True, test_length=1)
    lesson.about(lesson.students[0], until=LATER)
    url = f"/tests/{lesson.assignment.pk}/after/"
    assert "0 of 1 right" in take(lesson.phones[0], url, False).text
    lesson.about(lesson.students[0], "resit:posttest")
    assert "1 of 1 right" in take(lesson.phones[0], url, True).text


def test_each_homework_has_a_name_of_its_own():
    lesson = homework()
    second = Assignment.objects.create(
        teacher=lesson.school_class.owner,
        school_class=lesson.school_class,
        place="homework",
        closes_at=lesson.assignment.closes_at,
    )
    page = lesson.phones[0].get("/homework/").text
    assert all(f"<h2>Homework {number}</h2>" in page for number in (1, 2))
    assert str(second) == f"{lesson.school_class} · Homework 2"
