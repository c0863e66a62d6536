"""A table in memory never differs from the table in the database."""

import pytest

from gameplay.learning.models import Learner
from gameplay.tables.models import Table
from gameplay.tables.storage import cached_table
from gameplay.tables.supervision import changing
from tests.gameplay.classroom.lesson import Lesson
from tests.gameplay.tables.scenes import (
    against_bot,
    assert_memory_is_stored,
    committing,
    reread,
    run_clock,
)

pytestmark = pytest.mark.usefixtures("content")


def test_any_column_of_a_table_or_a_seat_is_stored(me):
    table = against_bot(me)
    with committing(), changing(table.pk) as changed:
        changed.turn_seconds, changed.lobby_url = 77, "/elsewhere/"
        changed.players[1].bot = "strong"
    stored = reread(table)
    assert (stored.turn_seconds, stored.lobby_url) == (77, "/elsewhere/")
    assert stored.players[1].bot == "strong"
    assert_memory_is_stored(stored)


def test_a_write_that_goes_round_saving_outdates_the_copy_in_memory(me):
    table = against_bot(me)
    assert cached_table(table.pk, str(table.version))
    Table.objects.update(turn_seconds=77)
    assert cached_table(table.pk, str(reread(table).version)) is None


def on_the_class_page(lesson, student):
    url = f"{lesson.school_class.get_absolute_url()}students/{student.pk}/"
    lesson.teacher.post(url, {"button": "save", "name": "Fah", "school_id": "7"})


def by_importing(lesson, student):
    url = f"{lesson.school_class.get_absolute_url()}import/"
    page = lesson.teacher.post(url, {"text": "Student ID,Name\n7,Fah"}).context
    data = {name: value for name, value in page["form"].data.items() if value is not None}
    lesson.teacher.post(url, data | {"button": "save", "seen": page["enrolment"].fingerprint})


def in_the_session(lesson, student):
    lesson.about(student, "rename", name="Fah")


def by_a_query(lesson, student):
    Learner.objects.filter(pk=student.pk).update(name="Fah")


@pytest.mark.parametrize("rename", [on_the_class_page, by_importing, in_the_session, by_a_query])
def test_a_new_name_reaches_the_table_in_memory(rename):
    lesson = Lesson(size=2)
    student = lesson.students[0]
    student.school_id = "7"
    student.save()
    lesson.start()
    table = run_clock(lesson.tables[0])
    with committing():
        rename(lesson, student)
    assert "Fah" in map(str, cached_table(table.pk, str(reread(table).version)).players)
