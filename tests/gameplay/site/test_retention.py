import threading
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.contrib.sessions.models import Session
from django.utils import timezone

from gameplay.classroom.homework.rooms import open_room
from gameplay.classroom.models import Invitation, Room, WrongGuess
from gameplay.learning.models import Answer, Learner, Reading
from gameplay.site import retention
from gameplay.site.background import in_background
from gameplay.tables.models import Edition, Event, Seat, Table
from tests.gameplay.classroom.lesson import Lesson, with_card
from tests.gameplay.tables.scenes import against_bot, guest, lay


@pytest.fixture
def clear_after(monkeypatch):
    start = timezone.now()

    def clear_after(days):
        monkeypatch.setattr(timezone, "now", lambda: start + timedelta(days=days))
        list(retention.clear_in_batches())

    return clear_after


def test_each_thing_goes_at_its_age(content, client, clear_after):
    learner = guest(client)
    against_bot(learner)
    open_room(learner)
    client.post("/practice/")
    WrongGuess.objects.create()
    Invitation.objects.create()
    AccessAttempt.objects.create(username="x", failures_since_start=1)
    left = {WrongGuess, AccessAttempt, Room, Invitation, Answer, Table, Edition, Learner, Session}
    for age, due in [
        (1, {WrongGuess, AccessAttempt}),
        (7, {Room, Invitation}),
        (30, {Answer}),
        (90, {Table, Edition}),
        (365, {Learner, Session}),
    ]:
        clear_after(age - 0.5)
        assert {model for model in left if model.objects.exists()} == left
        clear_after(age + 0.5)
        assert {model for model in left if not model.objects.exists()} == due
        left -= due


def test_students_and_sessions_are_never_touched(content, clear_after):
    lesson, walk_ins = Lesson(size=2), Lesson(size=0, walk_ins=True)
    lesson.start()
    walk_ins.walk_in("Tiger").post("/practice/")
    student = lesson.students[0]
    with_card(student).post("/practice/")
    open_room(student.learner)
    lay([Seat(learner=student.learner), Seat(learner=Learner.objects.create())])
    models = (Learner, Table, Event, Answer, Room, Edition)
    before = [model.objects.count() for model in models]
    clear_after(5000)
    assert [model.objects.count() for model in models] == before


def test_a_guest_who_comes_back_between_batches_stays(db):
    long_ago = timezone.now() - timedelta(days=400)
    guests = [Learner.objects.create(created_at=long_ago) for _ in range(retention.FEW + 2)]
    batches = retention.clear_in_batches()
    next(batches)
    assert Learner.objects.count() == len(guests) - retention.FEW
    back = Reading.objects.create(learner=Learner.objects.last(), cycle="fasciola").learner
    list(batches)
    assert list(Learner.objects.all()) == [back]


def test_the_job_runs_by_itself(monkeypatch):
    ran = threading.Event()
    monkeypatch.setattr(retention, "FIRST_WAIT_SECONDS", 0)
    monkeypatch.setattr(retention, "clear_in_batches", lambda: [ran.set()])
    with in_background(retention.clear_daily):
        assert ran.wait(timeout=30)
