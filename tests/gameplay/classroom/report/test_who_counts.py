"""Whose work is in the class's figures."""

import csv
from datetime import timedelta
from fractions import Fraction

import pytest
from django.utils import timezone

from gameplay.classroom.live.overview import Overview
from gameplay.classroom.marks.results import Average
from gameplay.classroom.steps.debrief.summary import debrief
from gameplay.classroom.steps.game.dealer import Dealer
from gameplay.tables.models import Seat, Table
from tests.gameplay.classroom.lesson import leave_class
from tests.gameplay.classroom.report.marking import Marking

pytestmark = pytest.mark.usefixtures("content")


@pytest.fixture
def lesson():
    """Two got everything right. Of two who got it all wrong, one was removed and one has left."""
    lesson = Marking(size=4)
    lesson.join_everyone()
    for student, paper in enumerate(["rrrr", "rrrr", "ssss", "sssr"]):
        lesson.sit(student, before=paper, after=paper)
    lesson.about(lesson.students[2], "remove")
    leave_class(lesson.students[3])
    return lesson


def test_removed_and_left_students_are_in_no_figure_or_export(lesson):
    report = lesson.page().context
    names = [str(student) for student in lesson.students[:2]]
    exported = csv.reader(lesson.teacher.get(f"{lesson.results_url}marks.csv").text.splitlines())
    assert [row[2] for row in exported][1:] == [row.learner.name for row in report["rows"]] == names
    assert report["figures"].after == Average(100, 2)
    assert {share.percent for share in report["heat"].whole_class} == {100}
    assert {str(each.right) for _item, both in report["tallies"] for each in both} == {"2/2"}
    assert report["confusions"] == []
    assert debrief(lesson.assignment) == {"figures": report["figures"], "confusions": []}


def test_they_are_listed_apart_with_their_marks_and_the_reason(lesson):
    section = lesson.page().text.partition('id="not-counted"')[2].partition("</details>")[0]
    removed, left = section.split("<li>")[1:]
    assert all(words in removed for words in (str(lesson.students[2]), "Removed", ">0%"))
    assert all(words in left for words in (str(lesson.students[3]), "Left the class", ">25%"))


def test_a_student_who_is_let_back_counts_again(lesson):
    lesson.about(lesson.students[2], "let_back")
    assert lesson.page().context["figures"].after == Average(Fraction(200, 3), 3)


def test_the_class_does_not_wait_for_them(lesson):
    lesson.assignment.stage = "posttest"
    lesson.assignment.save()
    assert "2 of 2 have finished" in lesson.teacher.get(lesson.url).text
    assert Overview(lesson.assignment, is_private=True).writing == []


def test_an_answer_to_only_a_left_out_question_is_a_missed_test():
    lesson = Marking(size=2)
    lesson.sit(0, after="rrrr")
    lesson.sit(1, after="r.")
    lesson.leave_out(lesson.items[0])
    report = lesson.page().context
    assert report["students"][1].mark is None
    assert report["figures"].after == Average(100, 1)
    assert {share.percent for share in report["heat"].whole_class} == {100}
    assert [str(after.right) for _item, (_, after) in report["tallies"]] == ["2/2", *["1/1"] * 3]
    assert lesson.teacher.get(f"{lesson.results_url}marks.csv").text.endswith(
        ",,,,,,,3,not yet\r\n"
    )


def test_a_game_is_finished_only_for_those_whose_deadline_it_met():
    lesson, now = Marking(size=2, place="homework"), timezone.now()
    seats = [
        Seat(learner=student.learner, closes_at=now + timedelta(hours=hours))
        for student, hours in zip(lesson.students, (-1, 1), strict=True)
    ]
    Dealer(lesson.assignment).deal(seats, at_least=2)
    Table.objects.update(finished_at=now)
    assert [row.games_finished for row in lesson.page().context["rows"]] == [0, 1]


@pytest.mark.parametrize(("kind", "linked"), [("live", [True, False]), ("homework", [True, True])])
def test_a_name_links_to_its_page_where_there_is_one(kind, linked):
    lesson = Marking(size=2, place=kind)
    lesson.assignment.attendances.create(learner=lesson.students[0].learner)
    lesson.sit(0, after="rrrr")
    text = lesson.page().text
    rest = text.partition('id="student-marks"')[2]
    pages = [f"{lesson.url}people/{student.pk}/" for student in lesson.students]
    assert [page in rest.partition("</details>")[0] for page in pages] == linked
    assert [lesson.teacher.get(page).status_code == 200 for page in pages] == linked
    assert ("Extend the deadline" in text) == (kind == "homework")
