"""The mark that counts, in the cases that once went wrong."""

import csv
from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.models import Assignment, Student
from gameplay.classroom.people.erasure import erase_student
from gameplay.learning.models import Answer, Learner
from tests.gameplay.classroom.authoring.authors import Author
from tests.gameplay.classroom.desk.later.test_later import AT_HOME, ask_again, changes
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import Lesson, leave_class, with_card
from tests.gameplay.classroom.marks.gradebook.term import Term
from tests.gameplay.classroom.marks.gradebook.test_paper_marks import Tab

pytestmark = pytest.mark.usefixtures("content")


def exported(term):
    text = term.teacher.get(f"{term.assignment.get_absolute_url()}results/marks.csv").text
    return [(row[3], row[4], row[-1]) for row in csv.reader(text.splitlines())][1:]


def test_a_sessions_export_has_corrections_paper_marks_and_excuses():
    term = Term(size=3)
    term.sit(0, after="ssss")
    term.press(0, "correct", mark="80")
    Tab(term).save({1: "2.5"})
    term.press(2, "excuse")
    assert exported(term) == [
        ("80.0", "", "corrected"),
        ("62.5", "2.5", "on paper"),
        ("", "", "excused"),
    ]
    assert term.page().context["figures"].after.percent == 71


def test_sessions_from_before_a_student_came_do_not_count():
    term = Term(size=1)
    term.sit(0, after="rrrr")
    term.students.append(StudentFactory(school_class=term.school_class))
    term.next_session()
    term.sit(1, after="rrrr")
    assert term.marks()[1] == ["", "100.0", "100.0", "1: joined later"]


def test_asking_again_changes_no_total():
    term = Term(size=2)
    term.sit(0, after="rrrs")
    term.press(1, "excuse")
    later = ask_again(term)
    later.sit(0, after="ssss")
    Lesson.press(later, "end")
    assert [row[2] for row in term.marks()] == ["75.0", ""]


def test_the_grid_shows_an_excuse_and_the_newer_entry_counts():
    term = Term(size=1)
    term.press(0, "excuse")
    assert 'gb-excused">excused' in term.teacher.get(term.grid_url).text
    Tab(term).save({0: "3"})
    assert exported(term) == [("75.0", "3.0", "on paper")]
    term.press(0, "correct", mark="90")
    Tab(term).save({0: "2"})
    assert exported(term) == [("50.0", "2.0", "on paper")]
    Tab(term).save({0: ""})
    assert exported(term) == [("90.0", "", "corrected")]


def test_leaving_a_question_out_lists_the_papers_until_the_teacher_has_seen_to_them():
    term = Term(size=3)
    Tab(term).save({0: "3", 1: "4"})
    term.leave_out(term.items[0])
    assert "Papers that need a new mark: 2" in term.page().text
    assert term.marks()[0][-1] == "1: needs a new mark"
    Tab(term).save({0: "2"})
    assert term.teacher.get(term.grid_url).context["form"].stale == [term.students[1]]
    Tab(term).save({}, button="checked")
    assert "need a new mark" not in term.page().text


def test_a_paper_test_is_fixed_by_its_first_mark_and_can_be_asked_again(wait):
    quiz = Author(size=1, games=0, has_pretest=False)
    quiz.grid_url = f"{quiz.url}paper-marks/"
    printed = quiz.pairs
    wait(days=7)
    Tab(quiz).save({0: "1"}, button="all_in")
    quiz.submit(f"{quiz.url}edit/", cycles=[quiz.assignment.cycles.first().pk], test_length=3)
    assert quiz.pairs == printed
    assert timezone.now() - Assignment.objects.get().opens_at < timedelta(hours=1)
    assert quiz.teacher.post(f"{quiz.url}again/", {"place": "live"}).status_code == 302
    assert quiz.assignment.later_tests.get().items.count() == len(printed)


def test_a_later_test_is_compared_with_a_paper_mark():
    term = Term(size=1)
    Tab(term).save({0: "4"})
    later = ask_again(term)
    later.sit(0, after="rsss")
    assert changes(later) == {"Post-test": (-75, 1)}


def test_a_student_sees_their_paper_mark_and_is_not_offered_the_test():
    term = Term(size=1)
    homework = term.next_session(
        place="homework", games=0, has_pretest=False, closes_at="2099-01-01T00:00Z"
    )
    Tab(term).save({0: "3.5"})
    phone, test = with_card(term.students[0]), f"/tests/{homework.pk}/after/"
    page = phone.get("/homework/").text
    assert "3.5/4 on paper" in page
    assert test not in page
    assert "3.5/4 on paper" in phone.get(test).text
    assert not Answer.objects.exists()


def test_an_older_tab_saves_only_what_was_changed_in_it():
    term = Term(size=1)
    weight = f"weight-{term.assignment.pk}"
    shown = {"initial-full_marks": "100", f"initial-{weight}": "1"}
    assert f'name="initial-{weight}" value="1"' in term.teacher.get(term.book_url).text
    term.teacher.post(term.book_url, shown | {"full_marks": "100", weight: "3"})
    term.teacher.post(term.book_url, shown | {"full_marks": "30", weight: "1"})
    saved = Assignment.objects.get()
    assert (saved.weight, saved.school_class.full_marks) == (3, 30)


def test_a_student_who_has_left_keeps_a_marks_page():
    term = Term(size=2)
    term.sit(0, after="rrrs")
    leave_class(term.students[0])
    assert term.teacher.get(term.page_of(0)).context["line"].total == 75


def test_a_later_test_at_home_hides_the_same_facts_answers_until_it_is_sat():
    term = Term(size=1)
    first = term.next_session(place="homework", closes_at=timezone.now())
    term.sit(0, after="rrrr")
    term.url = first.get_absolute_url()
    phone, answers = with_card(term.students[0]), f"/tests/{first.pk}/after/"
    assert "Which is host 0" in phone.get(answers).text
    later = ask_again(term, **AT_HOME)
    assert "Which is host 0" not in phone.get(answers).text
    later.sit(0, after="rrrr")
    assert "Which is host 0" in phone.get(answers).text


def test_a_review_takes_no_homework_number_and_an_archived_class_takes_none():
    term = Term(size=0)
    page, closes = f"{term.school_class.get_absolute_url()}review/", {"closes_at": "1/3/2099"}
    term.teacher.post(page, closes)
    assert str(Assignment.objects.first().heading) == "Today’s review"
    assert term.next_session(place="homework").heading == "Homework 1"
    term.teacher.post(f"{term.school_class.get_absolute_url()}settings/", {"button": "archive"})
    assert "is archived" in term.teacher.post(page, closes).text
    assert Assignment.objects.filter(activity_key="daily-review").count() == 1


def test_erasing_a_student_erases_what_was_set_aside():
    term = Term(size=1)
    term.join_everyone()
    term.sit(0, after="rrrr")
    term.about(term.students[0], "resit:posttest")
    assert Learner.objects.count() == 2
    erase_student(term.students[0].pk)
    assert [model.objects.count() for model in (Learner, Answer, Student)] == [0, 0, 0]
