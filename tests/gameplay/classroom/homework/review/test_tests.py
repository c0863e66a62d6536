"""What a test's answers do to the schedule."""

from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.authoring.keys import Change, correct
from gameplay.learning.models import Answer, Memory
from gameplay.learning.schedule import memories
from tests.gameplay.classroom.lesson import Lesson, with_card
from tests.gameplay.classroom.steps.exam.test_exams import take

pytestmark = pytest.mark.usefixtures("content")
TEST = {"games": 0, "has_posttest": True, "test_length": 2}


def met(phone):
    pages = phone.get("/notebook/").context["pages"]
    return sum(fact is not None for page in pages for fact in page.facts)


@pytest.mark.parametrize(
    ("showing", "counts"),
    [("at-once", [0, 2, 2, 2]), ("at-close", [0, 0, 0, 2]), ("never", [0, 0, 0, 0])],
)
def test_a_posttest_counts_only_once_its_answers_are_shown(showing, counts, wait):
    closes_at = timezone.now() + timedelta(days=1)
    lesson = Lesson(2, place="homework", closes_at=closes_at, shows_answers=showing, **TEST)
    late = lesson.students[1].learner
    lesson.assignment.attendances.create(learner=late, extended_to=closes_at + timedelta(days=2))
    phone, seen = with_card(lesson.students[0]), []
    for _ in range(2):
        take(phone, f"/tests/{lesson.assignment.pk}/after/", True)
        seen.append(met(phone))
    for _ in range(2):
        wait(days=2)
        seen.append(met(phone))
    assert seen == counts


def test_in_class_it_waits_for_the_session_to_end():
    lesson = Lesson(1, shows_answers="at-close", **TEST)
    (phone,) = lesson.start()
    lesson.press("next")
    take(phone, lesson.lobby_url, True, True)
    assert met(phone) == 0
    lesson.press("next")
    assert met(phone) == 2


@pytest.fixture
def stored(monkeypatch):
    """A lesson whose one student got both questions wrong, with their memories stored."""
    monkeypatch.setattr("gameplay.learning.schedule.WORTH_STORING", 1)
    lesson = Lesson(1, shows_answers="at-once", **TEST)
    (phone,) = lesson.start()
    lesson.press("next")
    take(phone, lesson.lobby_url, False, False)
    assert verdicts(lesson) == [False, False]
    assert Memory.objects.count() == 2
    return lesson


def verdicts(lesson):
    return sorted(memory.is_right for memory in memories([lesson.students[0].pk]).values())


@pytest.mark.parametrize("button", ["resit:posttest", "disown", None])
def test_answers_that_are_set_aside_or_deleted_leave_the_schedule(stored, button):
    if button:
        stored.about(stored.students[0], button)
    else:
        stored.teacher.post(f"{stored.url}delete/")
    assert Answer.objects.count() == (2 if button else 0)
    assert verdicts(stored) == []


def test_a_corrected_key_reaches_the_schedule(stored):
    answer = Answer.objects.first()
    correct(stored.school_class.owner, [Change(answer.question, answer.chosen)])
    assert verdicts(stored) == [False, True]
