from gameplay.classroom.models import Assignment, Attendance, ExamItem, Sitting
from gameplay.learning.models import Claim, Learner
from gameplay.tables.models import Table
from tests.gameplay.classroom.lesson import Lesson
from tests.releases.forms.sessions import CLOSES, homework_lesson, session_url


def _joined(**options):
    lesson = Lesson(size=2, **options)
    for student in lesson.students:
        lesson.join(student)
    return lesson


def _playing():
    lesson = _joined()
    lesson.press("next")
    return lesson


def _conduct(lesson, button, moment, **more):
    return (
        lesson.teacher,
        session_url(lesson, "conduct"),
        {"button": button, "moment": moment} | more,
    )


def _about_first(lesson, data):
    return lesson.teacher, session_url(lesson, f"people/{lesson.students[0].pk}/"), data


def _first(lesson):
    return Attendance.objects.get(learner=lesson.students[0].pk)


def _events(kind):
    return sum(kind in event.data.values() for event in Table.objects.get().events.all())


def conduct_next():
    yield _conduct(_joined(games=2), "next", "lobby-0")
    assert Assignment.objects.values_list("stage", "game").get() == ("game", 1)
    assert Table.objects.count() == 1


def conduct_from_the_projector():
    lesson = _joined(has_pretest=True)
    reply = yield _conduct(lesson, "next", "lobby-0", projector="")
    assert Assignment.objects.get().stage == "pretest"
    assert reply.url == session_url(lesson, "projector/")


def conduct_pause():
    yield _conduct(_playing(), "pause", "game-1")
    assert Table.objects.get().paused_at


def conduct_resume():
    lesson = _playing()
    lesson.press("pause")
    assert Table.objects.get().paused_at
    yield _conduct(lesson, "resume", "game-1")
    assert not Table.objects.get().paused_at


def conduct_bell():
    yield _conduct(_playing(), "bell", "game-1")
    assert _events("bell") == 1


def conduct_halt():
    yield _conduct(_playing(), "halt", "game-1")
    assert _events("halt") == 1
    assert Table.objects.get().finished_at


def close_joining():
    yield _conduct(Lesson(size=0), "close", "lobby-0")
    assert not Assignment.objects.get().is_joinable


def open_joining():
    yield _conduct(Lesson(size=0, is_joinable=False), "open", "lobby-0")
    assert Assignment.objects.get().is_joinable


def project_table():
    lesson = _playing()
    yield lesson.teacher, session_url(lesson, "project"), {"table": "1"}
    assert Assignment.objects.get().projected == session_url(
        lesson, f"boards/{Table.objects.get().pk}/"
    )


def project_replay():
    lesson = _playing()
    lesson.press("halt")
    sitting = Sitting.objects.get()
    yield lesson.teacher, session_url(lesson, "project"), {"replay": sitting.pk}
    assert Assignment.objects.get().projected == session_url(
        lesson, f"boards/{sitting.table_id}/replay/"
    )


def project_cycle():
    lesson = Lesson(size=0)
    yield lesson.teacher, session_url(lesson, "project"), {"cycle": "fasciola"}
    assert Assignment.objects.get().projected == "/teach/reveal/fasciola/"


def project_nothing():
    lesson = Lesson(size=0, projected="/teach/reveal/fasciola/")
    yield lesson.teacher, session_url(lesson, "project"), {}
    assert Assignment.objects.get().projected == ""


def free_name():
    lesson = _joined()
    yield _about_first(lesson, {"button": "free"})
    assert Claim.objects.get().learner_id == lesson.students[1].pk


def remove_person():
    lesson = _joined()
    yield _about_first(lesson, {"button": "remove"})
    assert _first(lesson).is_removed


def let_person_back():
    lesson = _joined()
    lesson.about(lesson.students[0], "remove")
    assert _first(lesson).is_removed
    yield _about_first(lesson, {"button": "let_back"})
    assert not _first(lesson).is_removed


def rename_person():
    lesson = _joined()
    yield _about_first(lesson, {"button": "rename", "name": "Ann Lee"})
    assert Learner.objects.get(name="Ann Lee").pk == lesson.students[0].pk


def move_person():
    lesson = _joined()
    yield _about_first(lesson, {"button": "move", "number": "2"})
    assert _first(lesson).table_number == 2


def turn_time_in_class():
    lesson = _joined()
    yield _about_first(lesson, {"button": "turn_time", "turn_seconds": "90"})
    assert _first(lesson).turn_seconds == 90


def turn_time_at_home():
    lesson = homework_lesson()
    yield _about_first(lesson, {"button": "turn_time", "turn_seconds": "90"})
    assert _first(lesson).turn_seconds == 90


def extend_homework():
    lesson = homework_lesson()
    yield _about_first(lesson, {"until": "12/3/2090 18:30"})
    assert _first(lesson).extended_to == CLOSES.replace(day=12)


def leave_question_out():
    lesson = _joined(has_pretest=True)
    lesson.press("next")
    item = ExamItem.objects.first()
    yield lesson.teacher, session_url(lesson, "results/count"), {"item": item.pk, "leave_out": ""}
    assert ExamItem.objects.get(is_left_out=True) == item


def count_question_again():
    lesson = _joined(has_pretest=True)
    lesson.press("next")
    item, url = ExamItem.objects.first(), session_url(lesson, "results/count")
    lesson.teacher.post(url, {"item": item.pk, "leave_out": ""})
    assert ExamItem.objects.get(is_left_out=True) == item
    yield lesson.teacher, url, {"item": item.pk}
    assert not ExamItem.objects.filter(is_left_out=True).exists()
