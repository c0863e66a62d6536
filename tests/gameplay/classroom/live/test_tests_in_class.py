"""Who sits a test in class, what a teacher can mend, and when a session ends."""

import pytest

from gameplay.classroom.marks.results import results_of
from gameplay.classroom.models import Assignment
from gameplay.classroom.people.classes.enrolment import plan_enrolment
from gameplay.classroom.people.rosters.students import Listed
from gameplay.classroom.steps.game.podium import podium
from gameplay.learning.models import Answer, Find
from tests.client import Client
from tests.gameplay.classroom.lesson import Lesson
from tests.gameplay.classroom.steps.exam.test_exams import take

pytestmark = pytest.mark.usefixtures("content")
A_LESSON = "/cycles/fasciola/"


@pytest.fixture
def quiz():
    """At its post-test. The last student is absent."""
    quiz = Lesson(size=3, games=0, has_posttest=True, test_length=2)
    quiz.phones = [quiz.join(student) for student in quiz.students[:2]]
    quiz.press("next")
    quiz.press("next")
    quiz.test_url = f"/tests/{quiz.assignment.pk}/after/"
    return quiz


def marks(quiz):
    return [each.percent for each in results_of(Assignment.objects.get()).students]


def page_of(quiz, student):
    return quiz.teacher.get(f"{quiz.url}people/{student.pk}/")


def test_the_key_waits_until_the_test_has_closed_for_everyone(quiz):
    take(quiz.phones[0], quiz.lobby_url, True, False)
    [review] = quiz.phones[0].get(quiz.test_url).context["reviews"]
    assert (review.standing.percent, review.answers) == (50, [])
    quiz.press("next")
    assert len(quiz.phones[0].get(quiz.test_url).context["reviews"][0].answers) == 2


def test_a_newcomer_waits_with_closed_books_until_one_tap_lets_them_in(quiz):
    late = quiz.students[2]
    phone = quiz.join(late)
    assert "Raise your hand" in phone.get(quiz.test_url, follow=True).text
    assert phone.get(A_LESSON).url == quiz.lobby_url
    assert not Answer.objects.filter(learner=late.pk).exists()
    page = quiz.teacher.get(quiz.url).text
    assert f'value="admit:{late.pk}"' in page
    assert "0 of 2 have finished" in page
    quiz.press(f"admit:{late.pk}")
    take(phone, quiz.lobby_url, True, True)
    assert marks(quiz)[2] == 100


def test_leaving_keeps_the_lessons_locked_and_only_that_phone_comes_straight_back(quiz):
    first, second = quiz.students[:2]
    for phone in quiz.phones:
        phone.post("/leave")
    assert quiz.phones[0].get(A_LESSON).url == quiz.join_url
    assert quiz.join(first, quiz.phones[0]).get(quiz.lobby_url).url == quiz.test_url
    assert "Raise your hand" in quiz.join(second).get(quiz.lobby_url).text
    assert quiz.phones[1].get(A_LESSON).status_code == 302
    quiz.press("next")
    assert quiz.phones[1].get(A_LESSON).status_code == 200


def test_a_student_who_changes_phone_is_waited_for(quiz):
    take(quiz.phones[0], quiz.lobby_url, True, True)
    take(quiz.phones[1], quiz.lobby_url, True)
    page = quiz.about(quiz.students[1], "free").text
    assert "1 of 2 have finished" in page
    assert "Move on anyway" in page
    take(quiz.join(quiz.students[1]), quiz.lobby_url, False)
    assert marks(quiz)[:2] == [100, 50]


@pytest.mark.parametrize("way_out", ["leave", "free"])
def test_a_phone_that_has_gone_can_be_set_aside_and_brought_back(quiz, way_out):
    student, wrong = quiz.students[0], quiz.phones[0]
    take(wrong, quiz.lobby_url, False, False)
    wrong.post("/leave") if way_out == "leave" else quiz.about(student, "free")
    [use] = page_of(quiz, student).context["uses"]
    assert use.answers == 2
    quiz.about(student, f"disown:{use.earlier.pk}")
    assert marks(quiz)[0] is None
    assert "not yours" in quiz.join(student, wrong).reply.text
    real = quiz.join(student)
    quiz.press(f"admit:{student.pk}")
    take(real, quiz.lobby_url, True, True)
    assert marks(quiz)[0] == 100
    quiz.about(student, f"own_again:{use.earlier.pk}")
    assert marks(quiz)[0] == 0
    assert [use.counts for use in page_of(quiz, student).context["uses"]] == [True, False]
    quiz.about(student, f"disown:{use.earlier.pk}")
    assert "Done!" in real.get(quiz.lobby_url).text
    assert (marks(quiz)[0], Answer.objects.given().count()) == (100, 4)


def test_the_wrong_persons_points_leave_the_wall():
    lesson = Lesson(size=2)
    lesson.start()
    student, table = lesson.students[0], lesson.tables[0]
    Find.objects.create(learner=student.learner, game=table.pk, cycle="c", step="s", points=5)
    assert podium(lesson.assignment)[0].learners == [student.learner]
    lesson.about(student, "disown")
    assert podium(lesson.assignment) == []
    assert str(student) not in lesson.teacher.get(f"{lesson.url}projector/").text
    lesson.about(student, f"own_again:{page_of(lesson, student).context['uses'][0].earlier.pk}")
    assert podium(lesson.assignment)[0].points == 5
    assert lesson.seat(student).table == table


def test_a_mark_stands_until_a_resit_is_finished_and_its_lessons_are_locked(quiz):
    phone = quiz.phones[0]
    take(phone, quiz.lobby_url, True, False)
    quiz.press("next")
    before = phone.get(A_LESSON).text
    quiz.about(quiz.students[0], "resit:posttest")
    assert "data-stream" in before  # So the page that they are on hears of it.
    assert phone.get(A_LESSON).url == quiz.test_url
    take(phone, quiz.lobby_url, True)
    assert marks(quiz)[0] == 50
    take(phone, quiz.lobby_url, True)
    assert marks(quiz)[0] == 100


def test_a_removed_phone_cannot_pick_another_name(quiz):
    quiz.about(quiz.students[0], "remove")
    assert "has removed you" in quiz.join(quiz.students[2], quiz.phones[0]).reply.text
    assert quiz.assignment.attendances.count() == 2


def test_a_session_that_is_left_ends_by_itself_and_can_be_reopened(quiz, wait):
    take(quiz.phones[0], quiz.lobby_url, True)
    wait(days=120)
    assert [each.remark for each in results_of(Assignment.objects.get()).students] == [
        *("unfinished", "missing", "missing")
    ]
    page = Client().get(quiz.join_url).text
    assert "has finished" in page
    assert not any(str(each) in page for each in (*quiz.students, quiz.school_class))
    assert quiz.join(quiz.students[2]).reply.status_code == 200
    assert "paper" not in quiz.phones[1].get(quiz.test_url, follow=True).context
    quiz.press("reopen")
    take(quiz.phones[0], quiz.lobby_url, True)
    assert (quiz.assignment.stage, marks(quiz)) == ("posttest", [100, None, None])


def test_a_prepared_sessions_code_works_only_while_its_teacher_is_about(wait):
    lesson = Lesson(size=1)
    wait(days=3)
    assert str(lesson.students[0]) not in Client().get(lesson.join_url).text
    lesson.teacher.get(f"{lesson.url}projector/")
    assert str(lesson.students[0]) in Client().get(lesson.join_url).text


def test_a_quizs_lobby_lists_names_and_a_new_name_is_checked_and_still_matched():
    lesson = Lesson(size=2, games=0)
    first, listed = lesson.students[0], str(lesson.students[0])
    lesson.join(first)
    assert f"people/{first.pk}/" in lesson.teacher.get(lesson.url).text
    assert "citizen ID" in lesson.about(first, "rename", name="Nok 1103700012345").text
    lesson.about(first, "rename", name="Nok")
    planned = plan_enrolment(lesson.school_class, [Listed(listed, None, None, 1)])
    assert (planned.new, [entry.name for entry in planned.unchanged]) == ([], ["Nok"])


def test_the_real_students_test_closes_with_the_class(quiz):
    student = quiz.students[0]
    take(quiz.phones[0], quiz.lobby_url, False)
    quiz.about(student, "disown")
    real = quiz.join(student)
    quiz.press(f"admit:{student.pk}")
    take(real, quiz.lobby_url, True)
    quiz.press("next")
    page = real.get(quiz.test_url)
    assert "1 of 2 right (answered 1)" in page.text
    assert len(page.context["reviews"][0].answers) == 1


def test_after_the_end_the_real_student_is_listed_and_must_be_let_in(quiz):
    student = quiz.students[0]
    take(quiz.phones[0], quiz.lobby_url, False, False)
    quiz.press("next")
    assert "May still sit a test" in quiz.about(student, "disown").text
    real = quiz.join(student)
    assert "Raise your hand" in real.get(quiz.test_url, follow=True).text
    quiz.press(f"admit:{student.pk}")
    take(real, quiz.lobby_url, True, True)
    assert "May still sit a test" not in quiz.teacher.get(quiz.url).text


def test_an_earlier_attempt_can_be_brought_back(quiz):
    student = quiz.students[0]
    take(quiz.phones[0], quiz.lobby_url, True, True)
    quiz.about(student, "resit:posttest")
    take(quiz.phones[0], quiz.lobby_url, False, False)
    [first] = page_of(quiz, student).context["attempts"]
    assert (marks(quiz)[0], first.counts) == (0, False)
    quiz.about(student, f"restore:{first.aside.pk}")
    [second] = page_of(quiz, student).context["attempts"]
    assert (marks(quiz)[0], str(second.mark.right)) == (100, "0/2")
