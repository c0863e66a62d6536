from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.steps.exam.items import set_items
from gameplay.learning.models import Answer
from gameplay.tables.models import Table
from tests.gameplay.classroom.lesson import Lesson, with_card
from tests.gameplay.learning.answering import places
from tests.gameplay.tables.scenes import play_to_the_end

pytestmark = pytest.mark.usefixtures("content")
TESTS = {"has_pretest": True, "has_posttest": True, "test_length": 2}


def take(phone, url, *rights):
    page = phone.get(url, follow=True)
    for right in rights:
        page = phone.post(
            page.request["PATH_INFO"], places(page.context["answer"], right), follow=True
        )
    return page


@pytest.mark.parametrize(
    ("options", "stages"),
    [
        (TESTS, "pretest game posttest ended"),
        (TESTS | {"games": 2}, "pretest game game posttest ended"),
        (TESTS | {"games": 0}, "pretest lessons posttest ended"),
        ({"games": 0}, "lessons ended"),
        ({"has_posttest": True}, "game posttest ended ended"),
    ],
)
def test_next_takes_the_class_through_its_stages(options, stages):
    lesson = Lesson(size=2, **options)
    phone, seen = lesson.join(lesson.students[0]), []
    for _ in stages.split():
        lesson.press("next")
        seen.append(lesson.assignment.stage)
        assert phone.get(lesson.lobby_url, follow=True).status_code == 200
        assert lesson.teacher.get(f"{lesson.url}projector/").status_code == 200
    assert seen == stages.split()


def test_both_tests_ask_the_same_facts_in_different_forms_over_every_cycle():
    items = set_items(Lesson(size=0).assignment)
    pairs = [(item.question("pretest"), item.question("posttest")) for item in items]
    assert len({before.cycle for before, _after in pairs}) == 8
    assert all(before.fact == after.fact and before.form != after.form for before, after in pairs)


def test_the_pretest_shows_no_answers_anywhere():
    lesson = Lesson(size=1, **TESTS)
    (phone,) = lesson.start()
    assert "Done!" in take(phone, lesson.lobby_url, True, False).text
    assert phone.get(Answer.objects.first().get_absolute_url()).status_code == 404
    assert {fact for page in phone.get("/notebook/").context["pages"] for fact in page.facts} == {
        None
    }


def test_the_posttest_is_explained_once_it_is_finished():
    lesson = Lesson(size=1, **TESTS | {"has_pretest": False, "games": 0})
    (phone,) = lesson.start()
    url = f"/tests/{lesson.assignment.pk}/after/"
    assert phone.get(url).url == lesson.lobby_url
    lesson.press("next")
    assert "Right!" not in take(phone, url, True).text
    assert "1 of 2 right" in take(phone, url, False).text


def test_a_double_tap_does_not_answer_the_next_question():
    lesson = Lesson(size=1, **TESTS)
    (phone,) = lesson.start()
    page = phone.get(lesson.lobby_url, follow=True)
    for _ in range(2):
        phone.post(page.request["PATH_INFO"], places(page.context["answer"]))
    assert Answer.objects.given().count() == 1


def test_a_test_takes_no_answer_after_the_class_has_moved_on():
    lesson = Lesson(size=1, **TESTS)
    (phone,) = lesson.start()
    page = phone.get(lesson.lobby_url, follow=True)
    lesson.press("next")
    phone.post(page.request["PATH_INFO"], places(page.context["answer"]))
    assert not Answer.objects.given().exists()


def test_classmates_on_one_phone_take_it_in_turn():
    lesson = Lesson(size=2, **TESTS)
    phone = lesson.join(lesson.students[1], lesson.join(lesson.students[0]))
    lesson.press("next")
    second = lesson.students[1]
    handing_over = take(phone, lesson.lobby_url, True, True)
    assert f"Pass the phone to {second}" in handing_over.text
    assert not second.learner.answers.exists()
    take(phone, f"{handing_over.request['PATH_INFO']}?ready={second.pk}", False, False)
    marks = [list(s.learner.answers.values_list("is_right", flat=True)) for s in lesson.students]
    assert marks == [[True, True], [False, False]]


def test_homework_goes_from_pretest_to_game_to_posttest():
    lesson = Lesson(
        place="homework", closes_at=timezone.now() + timedelta(days=1), recall=True, **TESTS
    )
    phone, pk = with_card(lesson.students[0]), lesson.assignment.pk
    assert "pre-test first" in phone.post(f"/homework/{pk}/play", follow=True).text
    take(phone, f"/tests/{pk}/before/", False, False)
    assert phone.get(f"/tests/{pk}/after/").url == "/homework/"
    assert phone.post(f"/homework/{pk}/play", follow=True).context["table"].recall
    play_to_the_end(Table.objects.get())
    assert "2 of 2 right" in take(phone, f"/tests/{pk}/after/", True, True).text
    assert "Post-test done" in phone.get("/homework/").text
