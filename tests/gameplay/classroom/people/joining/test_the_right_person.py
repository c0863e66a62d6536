"""A name, a seat and a mark stay with the student whom they belong to."""

import pytest

from gameplay.classroom.marks.results import results_of
from gameplay.classroom.models import Attendance
from gameplay.learning.models import Learner, Reading
from gameplay.tables.models import Table
from tests.client import Client
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import Lesson, show_card, with_card
from tests.gameplay.classroom.steps.exam.test_exams import take
from tests.gameplay.tables.scenes import play_to_the_end

pytestmark = pytest.mark.usefixtures("content")


def mark(lesson, student):
    found = results_of(lesson.assignment).exams.after.paper(student.pk).mark
    return found and str(found.right)


def nicknames():
    return [str(person) for person in Attendance.objects.all()]


class TestRemoving:
    def test_each_gets_their_own_seat_back(self):
        lesson = Lesson(size=4, with_bots=True)
        *early, late = lesson.students
        for student in early:
            lesson.join(student)
        lesson.press("next")
        seats = [lesson.seat(student).pk for student in early]
        for student in early:
            lesson.about(student, "remove")
        lesson.join(late)
        assert lesson.seat(late).pk not in seats
        for student in reversed(early):
            lesson.about(student, "let_back")
        assert [lesson.seat(student).pk for student in early] == seats

    def test_a_nickname_leaves_a_finished_table_and_cannot_come_back_as_another(self):
        lesson = Lesson(size=0, walk_ins=True)
        phone, _other = lesson.walk_in("Rude"), lesson.walk_in("Nok")
        lesson.press("next")
        play_to_the_end(lesson.tables[0])
        lesson.about(Learner.objects.get(name="Rude"), "remove")
        assert "Rude" not in lesson.teacher.get(f"{lesson.url}projector/").text
        assert "Rude" not in Client().get(lesson.join_url).text
        phone.post("/leave")
        assert "has removed you" in phone.post(lesson.join_url, {"nickname": "Ruder"}).text
        assert nicknames() == ["Rude", "Nok"]


class TestAPostTestThatWasTaken:
    @pytest.fixture
    def lesson(self):
        lesson = Lesson(size=2, games=0, has_posttest=True, test_length=2)
        lesson.phones = lesson.start()
        lesson.press("next")
        take(lesson.phones[0], lesson.lobby_url, False, False)
        return lesson

    def test_stays_with_the_same_student_on_a_new_phone(self, lesson):
        student = lesson.students[0]
        lesson.about(student, "free")
        assert "Done!" in lesson.join(student).get(lesson.lobby_url).text
        assert mark(lesson, student) == "0/2"

    @pytest.mark.parametrize("has_ended", [False, True])
    def test_goes_with_the_wrong_person(self, lesson, has_ended):
        student = lesson.students[0]
        if has_ended:
            lesson.press("next")
        lesson.about(student, "disown")
        assert mark(lesson, student) is None
        assert f"?name={student.pk}" in Client().get(lesson.join_url).text
        phone = lesson.join(student)
        lesson.press(f"admit:{student.pk}")
        take(phone, lesson.lobby_url, True, True)
        assert mark(lesson, student) == "2/2"

    def test_can_be_sat_again_by_one_student_after_the_end(self, lesson):
        lesson.press("next")
        lesson.about(lesson.students[0], "resit:posttest")
        take(lesson.phones[0], lesson.lobby_url, True, False)
        assert mark(lesson, lesson.students[0]) == "1/2"
        assert all("end of the session" in p.get(lesson.lobby_url).text for p in lesson.phones)


class TestACard:
    @pytest.mark.parametrize("is_typed", [False, True])
    def test_leaves_no_page_from_which_the_next_person_can_sign_in(self, client, is_typed):
        student = StudentFactory()
        scanned = f"/card/{student.code}/"
        reply = client.post("/join/", {"code": student.code}) if is_typed else client.get(scanned)
        assert reply.url == "/card/"
        assert student.code not in client.get("/card/").text
        yes = {"button": f"yes:{student.pk}"}
        assert client.post("/card/", yes).url == "/homework/"
        client.post("/leave")
        assert client.post("/card/", yes).url == client.get("/card/").url == "/join/"

    def test_that_was_shown_and_not_confirmed_is_soon_forgotten(self, client, wait):
        client.get(f"/card/{StudentFactory().code}/")
        wait(minutes=6)
        assert client.get("/card/").url == "/join/"

    def test_takes_the_browser_from_whoever_picked_a_name_on_it(self):
        lesson = Lesson(size=2)
        first, second = lesson.students
        phone = lesson.join(first)
        show_card(phone, second)
        phone.post("/cycles/fasciola/opened")
        assert Reading.objects.get().learner_id == second.pk
        assert lesson.join(first).reply.url == lesson.lobby_url

    def test_leaves_its_own_holder_in_their_session(self):
        lesson = Lesson(size=1)
        phone = lesson.join(lesson.students[0])
        show_card(phone, lesson.students[0])
        assert "You are in!" in phone.get(lesson.lobby_url).text

    def test_that_is_renewed_is_said_to_be_on_any_page_once(self):
        student = StudentFactory()
        phone = with_card(student)
        student.renew_card()
        assert ["has been renewed" in phone.get("/cycles/").text for _ in "12"] == [True, False]


def test_the_next_class_on_a_school_tablet_does_not_read_for_the_last():
    morning, noon = Lesson(size=1), Lesson(size=1)
    noon.join(noon.students[0], morning.join(morning.students[0])).post("/cycles/fasciola/opened")
    assert Reading.objects.get().learner_id == noon.students[0].pk


def test_leaving_the_lobby_frees_a_nickname():
    lesson = Lesson(size=0, walk_ins=True)
    lesson.walk_in("Nok").post("/leave")
    lesson.walk_in("Nok")
    assert nicknames() == ["Nok"]


class TestANickname:
    @pytest.fixture
    def lesson(self):
        return Lesson(size=0, walk_ins=True)

    @pytest.mark.parametrize("blank", ["\u3164", "\u2800", "\u200d", "\u00ad \u2060", "\ufe0f"])
    def test_that_shows_nothing_is_refused(self, lesson, blank):
        assert "required" in lesson.walk_in(blank).reply.text
        assert nicknames() == []

    def test_that_reads_as_another_is_numbered(self, lesson):
        for nickname in ("Nok", "No\u00adk", "N\u200dok", "👩\u200d🔬"):
            lesson.walk_in(nickname)
        assert nicknames() == ["Nok", "Nok (2)", "N\u200dok (3)", "👩\u200d🔬"]

    def test_can_change_its_case(self, lesson):
        lesson.walk_in("nok")
        lesson.about(Learner.objects.get(), "rename", name="NOK")
        assert nicknames() == ["NOK"]

    def test_can_be_shared_on_one_phone(self, lesson):
        phone = lesson.walk_in("nok")
        assert 'name="another"' in phone.get(f"{lesson.join_url}?another").text
        phone.post(lesson.join_url, {"nickname": "nok", "another": ""})
        assert nicknames() == ["nok", "nok (2)"]

    def test_is_only_its_owners_at_a_shared_screen(self, client):
        client.post(client.post("/friends/").url, {"nickname": "Nok"})
        client.post("/play/", {"game": "classic", "seat2": "person", "seat3": "person"})
        names = [str(seat) for seat in Table.objects.get().players]
        assert (len(set(names)), names.count("Nok")) == (3, 1)
