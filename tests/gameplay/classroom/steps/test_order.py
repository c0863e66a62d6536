"""Conducting, homework and the lesson plan all follow from what is declared."""

from dataclasses import replace
from datetime import timedelta
from io import BytesIO

import pytest
from django.template.loader import get_template
from django.utils import timezone
from docx import Document

from gameplay.classroom.activities import ACTIVITIES, QUIZ, Place
from gameplay.classroom.steps.order import STEPS
from gameplay.classroom.steps.step import Phase, PlanLine, Step
from tests.gameplay.classroom.lesson import Lesson, with_card


@pytest.mark.parametrize(
    "activity", [a for a in ACTIVITIES.values() if a.is_joined], ids=lambda a: a.key
)
def test_each_step_has_what_its_places_show(activity):
    steps = [STEPS[key] for key in activity.steps]
    assert len({step.stage for step in steps}) == len(steps)
    for step in steps:
        wanted = ["phone", "projector", "status"] if Place.LIVE in activity.places else []
        for part in wanted + ["homework"] * bool(step.homework_name):
            assert get_template(f"{step.template}#{part}")


def test_every_step_is_in_an_activity():
    assert {key for activity in ACTIVITIES.values() for key in activity.steps} == set(STEPS)


class Song(Step):
    key = stage = "song"
    name = next_label = homework_name = "A song"
    template = "song.html"

    def scene(self, assignment):
        return "verse 1"

    def is_finished(self, work):
        return False

    def plan(self, assignment, questions):
        return [PlanLine(Phase.TEACHING, "All sing", 7)]


@pytest.fixture
def sung(content, monkeypatch, settings, tmp_path):
    """An activity that nothing in the product has heard of."""
    parts = ("phone", "projector", "status", "homework")
    define = "{%% partialdef %s %%}%s song {{ overview.scene }}{%% endpartialdef %%}"
    source = "{% load partials %}" + "".join(define % (part, part) for part in parts)
    (tmp_path / "song.html").write_text(source)
    (engine,) = settings.TEMPLATES
    settings.TEMPLATES = [engine | {"DIRS": [*engine["DIRS"], tmp_path]}]
    monkeypatch.setitem(STEPS, "song", Song())
    steps = ("joining", "song", "posttest", "debrief")
    monkeypatch.setitem(ACTIVITIES, "sung", replace(QUIZ, key="sung", steps=steps))
    return {"activity_key": "sung", "has_posttest": True, "size": 1}


def test_a_new_step_is_conducted_and_planned_with_no_other_change(sung):
    lesson = Lesson(**sung)
    (phone,) = lesson.start()
    assert "phone song" in phone.get(lesson.lobby_url).text
    wall = lesson.teacher.get(f"{lesson.url}projector/").text
    assert "projector song verse 1" in wall
    assert "status song" in wall
    assert "A song" in lesson.teacher.get("/teach/").text
    lesson.press("next")
    assert lesson.assignment.stage == "posttest"
    plan = Document(BytesIO(lesson.teacher.get(f"{lesson.url}plan.docx").content))
    assert [cell.text for cell in plan.tables[0].rows[2].cells][1:] == ["All sing", "7"]


def test_a_new_step_holds_homework_back_until_it_is_finished(sung):
    lesson = Lesson(**sung, place="homework", closes_at=timezone.now() + timedelta(days=1))
    phone, test = with_card(lesson.students[0]), f"/tests/{lesson.assignment.pk}/after/"
    page = phone.get("/homework/").text
    assert "homework song" in page
    assert test not in page
    assert phone.get(test).url == "/homework/"
