from django.test import Client

from gameplay.classroom.models import Attendance, Room, Sitting
from gameplay.learning.models import Answer, Claim, Reading
from gameplay.tables.models import Table
from lifecycle.questions.question import AnswerFormat
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import Lesson, with_card
from tests.gameplay.tables.scenes import guest
from tests.releases.forms.sessions import homework_lesson


def _right_places(answer):
    keys = [option.key for option in answer.question.options]
    if answer.question.kind is AnswerFormat.ALL:
        return {"place-0": [keys.index(key) for key in answer.question.answer]}
    return {f"place-{n}": keys.index(key) for n, key in enumerate(answer.question.answer)}


def _first_question(lesson, which):
    phone, url = lesson.start()[0], f"/tests/{lesson.assignment.pk}/{which}/"
    if which == "after":
        lesson.press("next")
    answer = phone.get(url).context["answer"]
    return phone, url, {"answer": answer.pk} | _right_places(answer)


def _given():
    return list(Answer.objects.exclude(answered_at=None).values_list("purpose", "is_right"))


def _guest():
    client = Client()
    return client, guest(client)


def _room():
    host, _learner = _guest()
    host.post("/friends/")
    return host, f"/friends/{Room.objects.get().pk}/"


def pick_name():
    lesson = Lesson(size=2)
    student = lesson.students[1]
    yield Client(), f"/join/{lesson.assignment.code}/?name={student.pk}", {}
    assert Attendance.objects.get().learner_id == Claim.objects.get().learner_id == student.pk


def walk_in():
    lesson = Lesson(size=0, walk_ins=True)
    yield Client(), f"/join/{lesson.assignment.code}/", {"nickname": "Ann"}
    assert Attendance.objects.get().learner.name == "Ann"


def card():
    phone, student = Client(), StudentFactory(name="Ann Lee")
    yield phone, f"/card/{student.code}/", {}
    assert "Ann Lee" in phone.get("/homework/").text


def leave():
    phone = with_card(StudentFactory())
    assert phone.get("/homework/").status_code == 200
    yield phone, "/leave", {}
    assert phone.get("/homework/").url == "/join/"


def pretest_answer():
    yield _first_question(Lesson(size=1, has_pretest=True), "before")
    assert _given() == [("pretest", True)]


def posttest_answer():
    yield _first_question(Lesson(size=1, games=0, has_posttest=True), "after")
    assert _given() == [("posttest", True)]


def guide_in_the_lobby():
    lesson = Lesson(size=1)
    yield lesson.join(lesson.students[0]), f"/class/{lesson.assignment.pk}/guide", {}
    assert Table.objects.get().is_guided


def play_homework():
    lesson = homework_lesson()
    yield with_card(lesson.students[0]), f"/homework/{lesson.assignment.pk}/play", {}
    assert Table.objects.get().pk == Sitting.objects.get(assignment=lesson.assignment).table_id


def play_homework_with_classmates():
    lesson = homework_lesson()
    url = f"/homework/{lesson.assignment.pk}/play"
    yield with_card(lesson.students[0]), url, {"classmates": ""}
    assert Room.objects.get(assignment=lesson.assignment).places.count() == 1
    assert not Table.objects.exists()


def invite_friends():
    yield Client(), "/friends/", {}
    assert Room.objects.get().places.count() == 1


def enter_room():
    _host, url = _room()
    yield Client(), url, {"nickname": "Bee"}
    assert [place.learner.name for place in Room.objects.get().places.all()] == ["", "Bee"]


def start_room():
    host, url = _room()
    yield host, url, {"nickname": "Ann", "start": ""}
    assert Room.objects.get().table == Table.objects.get()
    assert Table.objects.get().seats.exclude(learner=None).get().learner.name == "Ann"


def lesson_opened():
    client, learner = _guest()
    yield client, "/cycles/fasciola/opened", {}
    assert Reading.objects.values_list("learner", "cycle").get() == (learner.pk, "fasciola")


def practise():
    client, learner = _guest()
    yield client, "/practice/", {}
    assert learner.answers.get().purpose == "practice"


def practise_one_cycle():
    client, learner = _guest()
    yield client, "/practice/", {"cycle": "fasciola"}
    assert learner.answers.values_list("purpose", "cycle").get() == ("lesson", "fasciola")


def practice_answer():
    client, learner = _guest()
    client.post("/practice/")
    answer = learner.answers.get()
    yield client, f"/practice/{answer.pk}/", _right_places(answer)
    assert _given() == [("practice", True)]


def type_a_code():
    lesson = Lesson(size=1)
    reply = yield Client(), "/join/", {"code": lesson.assignment.code}
    assert reply.url == lesson.join_url


def confirm_card():
    phone, student = Client(), StudentFactory(name="Ann Lee")
    phone.post("/join/", {"code": student.code})
    yield phone, "/card/", {"button": f"yes:{student.pk}"}
    assert "Ann Lee" in phone.get("/homework/").text
