from gameplay.classroom.models import Assignment
from gameplay.tables.models import Table
from lifecycle.models import Cycle
from tests.gameplay.classroom.lesson import Lesson

NAMES = {"team1": "Ant", "team2": "Bee", "team3": "Cat", "team4": "Dog"}


def new_teams():
    lesson = Lesson(size=0)
    cycle = Cycle.objects.get(key="fasciola")
    options = {"school_class": lesson.school_class.pk, "cycles": [cycle.pk], "recall": "on"}
    yield lesson.teacher, "/teach/teams/new/", NAMES | options | {"game": "challenge"}
    made = Assignment.objects.get(is_for_teams=True)
    assert made.title == f"{lesson.school_class} · Ant, Bee, Cat, Dog"
    assert (made.is_challenge, made.recall, list(made.cycles.all())) == (True, True, [cycle])
    assert {str(seat) for seat in Table.objects.get().players} == set(NAMES.values())


def end_teams_game():
    teacher = Lesson(size=0).teacher
    yield teacher, teacher.post("/teach/teams/new/", NAMES).url, {"button": "end:1"}
    assert Table.objects.get().finished_at


def another_teams_game():
    teacher = Lesson(size=0).teacher
    url = teacher.post("/teach/teams/new/", NAMES).url
    teacher.post(url, {"button": "end:1"})
    yield teacher, url, {"button": "again:1"}
    assert (Table.objects.count(), Table.objects.filter(finished_at=None).count()) == (2, 1)
