"""Did they learn, who needs help, and what to teach again, for each kind of session."""

import re
from dataclasses import replace
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from gameplay.classroom.marks.entries import enter, enter_paper_marks
from gameplay.classroom.steps.game.dealer import Dealer
from gameplay.learning.models import Learner
from gameplay.tables.models import Seat
from lifecycle.questions.question import Tile
from tests.gameplay.classroom.desk.later.test_later import AT_HOME, ask_again
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.report.marking import Marking, question

pytestmark = pytest.mark.usefixtures("content")


def part(page, name):
    return re.search(rf'<(section|details) id="{name}".*?</\1>', page.text, re.DOTALL)[0]


def words(html):
    return " ".join(strip_tags(html).split())


def cells(page, kind):
    found = re.findall(rf'data-mark="{kind}">(.*?)</td>', page.text, re.DOTALL)
    return [words(cell) for cell in found]


def averages(page):
    return re.findall(r"\d+%", words(part(page, "class-figures")))


def test_help_goes_by_the_mark_that_counts():
    lesson = Marking(size=7, stage="ended")
    for student, paper in enumerate(["ssss", "rrrr", "ssss", "rs", "rrr"]):
        lesson.sit(student, before="rsss", after=paper)
    pks, names = [s.pk for s in lesson.students], [str(s) for s in lesson.students]
    enter(lesson.assignment, pks[0], corrected=80)
    enter(lesson.assignment, pks[2], is_excused=True)
    enter_paper_marks(lesson.assignment, {pks[1]: 2, pks[5]: 4}, 4)
    page = lesson.page()
    assert words(part(page, "needs")) == (
        f"Who needs help? Lowest marks · 1 under 50% 25% {names[3]} unfinished"
        f" 50% {names[1]} on paper Missing {names[6]} Unfinished {names[4]}"
    )
    for link in re.findall(r'href="([^"#]+)', part(page, "needs")):
        assert lesson.teacher.get(link).status_code == 200
    assert cells(page, "after")[:3] == ["80% corrected", "50% 2/4 on paper", "excused"]
    assert cells(page, "before")[5:] == ["–", "missing"]
    assert averages(page) == ["25%", "66%"]


def test_the_list_stays_short_in_a_large_class():
    lesson = Marking(size=20, stage="ended")
    for student in range(10):
        lesson.sit(student, after="ssss")
    needs = part(lesson.page(), "needs")
    assert needs.count("/marks/") == 5 + 3
    assert all(said in needs for said in ("10 under 50%", "7 more"))


def test_a_paper_quiz_shows_nothing_that_needs_a_screen():
    lesson = Marking(size=2, stage="ended")
    enter_paper_marks(lesson.assignment, dict.fromkeys((s.pk for s in lesson.students), 3), 4)
    page = lesson.page()
    assert (averages(page), cells(page, "before")) == (["75%"], [])
    assert "No mark is under 75%" in part(page, "needs")
    assert "needs answers given on a screen" in part(page, "confusions")
    assert 'id="heat-map"' not in page.text
    assert "missing" not in words(page.text).lower()


@pytest.mark.parametrize("place", ["live", "homework"])
def test_nobody_is_missing_while_it_is_open(place):
    lesson = Marking(size=2, place=place)
    lesson.sit(0, before="rsss")
    page = lesson.page()
    assert cells(page, "before") == ["25% 1/4", "not yet"]
    assert cells(page, "after") == ["not yet", "not yet"]
    assert "missing" not in words(page.text).lower()
    assert page.text.count(' primary"') == 1


def test_a_student_who_joined_later_missed_nothing():
    lesson = Marking(size=1, stage="ended")
    lesson.sit(0, before="rsss", after="rrrr")
    StudentFactory(school_class=lesson.school_class, number=99)
    page = lesson.page()
    assert (cells(page, "before")[1], cells(page, "after")[1]) == ("–", "joined later")
    assert page.context["needs"].groups == []


@pytest.mark.parametrize("has_posttest", [False, True])
def test_only_a_marked_homework_can_be_missed(has_posttest):
    closed = timezone.now() - timedelta(hours=1)
    lesson = Marking(size=1, place="homework", closes_at=closed, has_posttest=has_posttest)
    Learner.objects.update(created_at=closed - timedelta(days=1))
    assert (">Missing<" in lesson.page().text) == has_posttest


def test_with_games_only_it_says_who_has_not_played():
    lesson = Marking(size=2, games=1, has_pretest=False, has_posttest=False)
    Dealer(lesson.assignment).deal([Seat(learner=lesson.students[0].learner)], 2)
    page = lesson.page()
    assert "1 of 2 played" in words(part(page, "class-figures"))
    assert f"Has not played {lesson.students[1]}" in words(part(page, "needs"))


def test_a_walk_in_leads_to_their_page():
    lesson = Marking(size=1, stage="ended")
    lesson.assignment.attendances.create(learner=lesson.students[0].learner)
    lesson.assignment.school_class = None
    lesson.assignment.save()
    lesson.sit(0, after="rsss")
    [link] = re.findall(r'href="([^"]+)', part(lesson.page(), "needs"))
    assert lesson.teacher.get(link).status_code == 200


def test_both_reports_give_each_test_the_same_one_figure():
    lesson = Marking(size=3, stage="ended")
    for student, papers in enumerate([("rsss", "rrrr"), ("ssss", "rrrs"), ("rrss", "ssss")]):
        lesson.sit(student, *papers)
    later = ask_again(lesson, **AT_HOME)
    assert "Later test not yet" in words(part(lesson.page(), "class-figures"))
    later.sit(0, after="rrss")
    later.sit(1, after="r")
    assert averages(lesson.page()) == averages(later.page()) == ["25%", "58%", "50%"]
    assert [each.points for each in lesson.page().context["changes"]] == ["+33", "\u221250", "+25"]
    assert lesson.page().text.count("At home, students can look things up") == 1


def test_without_a_named_mistake_it_offers_the_weakest_cycles():
    lesson = Marking(size=1)
    for item in lesson.items:
        plain = tuple(Tile(host, {"en": host}) for host in ("cow", "snail"))
        asked = question(item.question("posttest").cycle, item.position)
        item.after_json = replace(asked, options=plain).to_json()
        item.save()
    lesson.sit(0, after="rsrs")
    offered = re.findall(r'value="cycle:(\w+)', part(lesson.page(), "confusions"))
    assert offered == ["gnathostoma", "fasciola"]


def test_a_tests_only_cycle_gives_it_no_second_average():
    lesson = Marking(size=1)
    lesson.sit(0, after="rsss")
    for item in lesson.items[2:]:
        lesson.leave_out(item)
    assert 'id="heat-map"' not in lesson.page().text
