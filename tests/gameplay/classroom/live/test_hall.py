from datetime import timedelta

import pytest
from django.utils import timezone

from gameplay.classroom.live.overview import Overview
from gameplay.classroom.marks.confusions import game_confusions
from gameplay.tables.models import Table
from tests.gameplay.classroom.lesson import Lesson, leave_class
from tests.gameplay.classroom.live.crowd import answered, scored, single_choices

pytestmark = pytest.mark.usefixtures("content")


def playing(**options):
    lesson = Lesson(**{"is_challenge": True} | options)
    lesson.join_everyone()
    lesson.press("next")
    return lesson, [lesson.seat(student) for student in lesson.students]


def wall(lesson):
    return lesson.teacher.get(f"{lesson.url}projector/")


def test_only_right_answers_fill_an_island_in_one_query(django_assert_num_queries):
    lesson, seats = playing()
    cycle, question = single_choices().popitem()
    answered(seats[0], question, True, times=2)
    answered(seats[1], question, False, times=3)
    answered(seats[2], question, True)
    lesson.about(lesson.students[2], "remove")
    overview = Overview(lesson.assignment, is_private=False)
    assert overview.game.tables[0].table.ready()
    with django_assert_num_queries(1):
        filled = {island.cycle.key: island.percent for island in overview.game.delta.islands}
    assert (len(filled), overview.game.delta.right_answers) == (8, 2)
    assert [key for key in filled if filled[key]] == [cycle]


def test_the_delta_has_the_sessions_cycles_and_those_dealt_and_no_host_in_recall_mode():
    lesson, seats = playing(cycles=["fasciola"], recall=True)
    islands = wall(lesson).context["overview"].game.delta.islands
    assert {island.cycle.key for island in islands} == {seat.cycle for seat in seats}
    assert {len(island.stops) for island in islands} == {1}


def test_a_classic_session_has_no_delta():
    assert "hall-delta" not in wall(playing(is_challenge=False)[0]).text


def test_the_podium_adds_up_every_game_and_leaves_out_whoever_was_removed():
    lesson, seats = playing(games=2)
    for seat, points in zip(seats, (5, 9, 30, 9), strict=True):
        scored(seat, points)
    answered(seats[3], single_choices().popitem()[1], True)
    lesson.press("halt")
    assert "hall-podium" not in wall(lesson).text
    lesson.press("next")
    scored(lesson.seat(lesson.students[0]), 5)
    lesson.press("halt")
    lesson.about(lesson.students[2], "remove")
    for _moment in ("after the games", "at the end"):
        page = wall(lesson)
        steps = [(step.points, step.learners) for step in page.context["overview"].game.podium]
        assert steps == [(10, [seats[0].learner]), (9, [seats[3].learner]), (9, [seats[1].learner])]
        assert "hall-podium" in page.text
        assert f">{seats[2].learner}<" not in page.text
        lesson.press("next")


def test_right_answers_alone_put_nobody_on_the_podium():
    lesson, seats = playing()
    scored(seats[0], 5)
    answered(seats[1], single_choices().popitem()[1], True)
    lesson.press("halt")
    assert [step.points for step in wall(lesson).context["overview"].game.podium] == [5]


def test_a_board_gives_way_to_the_podium_and_a_replay_can_follow():
    lesson, seats = playing(games=2)
    scored(seats[0], 5)
    for is_last in (False, True):
        lesson.teacher.post(f"{lesson.url}project", {"button": "table:1"})
        assert "<iframe" in wall(lesson).text
        lesson.press("halt")
        page = wall(lesson).text
        assert ("hall-podium" in page, "<iframe" in page) == (is_last, not is_last)
        if not is_last:
            lesson.press("next")
    replay = f"replay:{lesson.assignment.sittings.last().pk}"
    lesson.teacher.post(f"{lesson.url}project", {"button": replay})
    assert "<iframe" in wall(lesson).text


def test_a_session_with_no_test_has_the_confusions_of_those_who_count_and_no_marks():
    lesson, seats = playing()
    question = single_choices().popitem()[1]
    for seat, is_right in zip(seats, (True, False, False, False), strict=True):
        answered(seat, question, is_right, times=2)
    lesson.about(lesson.students[2], "remove")
    leave_class(lesson.students[3])
    lesson.press("next")
    [confusion] = game_confusions(lesson.assignment, 5)
    assert (confusion.students.part, confusion.students.whole) == (1, 2)
    report = lesson.teacher.get(f"{lesson.url}results/")
    assert not report.context["has_marks"]
    assert "1 of 2" in report.text
    assert "1 of 2" in wall(lesson).text
    leave_class(lesson.students[0])  # The mistakes would now be one student's.
    assert "rp-confusions" not in wall(lesson).text


def test_a_player_who_is_answering_is_not_stuck():
    lesson, seats = playing()
    Table.objects.update(act_at=timezone.now() + timedelta(seconds=5))
    first = next(seat for seat in seats if seat.player == 0)

    def trouble():
        return Overview(lesson.assignment, is_private=True).game.tables[0].players[0].trouble

    assert trouble() == "stuck on their turn"
    answered(first, single_choices().popitem()[1], False)
    assert trouble() == ""
