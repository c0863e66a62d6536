import pytest

from gameplay.classroom.marks.standing import read_marks
from tests.gameplay.classroom.report.marking import Marking

pytestmark = pytest.mark.usefixtures("content")


def test_any_number_of_sessions_is_marked_in_five_queries(django_assert_num_queries):
    lessons = [Marking(size=1) for _ in range(3)]
    for lesson, paper in zip(lessons, ("rrrr", "rs.", ""), strict=True):
        lesson.sit(0, after=paper)
    learners = [lesson.students[0].pk for lesson in lessons]
    with django_assert_num_queries(5):
        exams = read_marks([lesson.assignment for lesson in lessons], learners)
    marks = [
        each.exams.after.paper(who).mark for each, who in zip(exams.values(), learners, strict=True)
    ]
    assert [mark and str(mark.right) for mark in marks] == ["4/4", "1/4", None]


def test_unticking_a_test_that_was_taken_hides_no_mark():
    lesson = Marking(size=1)
    lesson.sit(0, after="rrrs")
    cycles = [cycle.pk for cycle in lesson.assignment.cycles.all()]
    settings = {"games": 1, "minutes": 15, "table_size": 4, "turn_seconds": 30, "cycles": cycles}
    rest = {"game": "classic", "level": "school", "shows_answers": "at-once"}
    lesson.teacher.post(f"{lesson.url}edit/", settings | rest)
    lesson.assignment.refresh_from_db()
    assert not lesson.assignment.has_posttest
    assert "75%" in lesson.page().text
    assert lesson.teacher.get(f"{lesson.results_url}marks.csv").text.endswith(",75.0,3,4,4,\r\n")
