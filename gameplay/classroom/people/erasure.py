"""Erasing a student, a session or a class, so that nothing of them is left in the database."""

from collections.abc import Collection

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q

from gameplay.classroom.models import Assignment, ExamAnswer, Receipt, Room, SchoolClass, SetAside
from gameplay.classroom.people.wiping import wipe_soon
from gameplay.giving_way import giving_way
from gameplay.learning.models import Answer, Learner
from gameplay.learning.schedule import reschedule
from gameplay.tables.models import Event, Seat, Table
from gameplay.tables.push.hub import publish
from gameplay.tables.supervision import reseat

STUDENTS_AT_ONCE = 5


@transaction.atomic
def erase_student(learner_id: int) -> None:
    _erase_learners([learner_id])
    transaction.on_commit(wipe_soon)


@transaction.atomic
def erase_session(assignment: Assignment) -> None:
    """Its walk-ins exist for it alone, so they go too. A class list stays."""
    if walk_ins := _delete_session(assignment):
        _erase_learners(walk_ins)
        transaction.on_commit(wipe_soon)


def erase_class(school_class: SchoolClass) -> None:
    """A piece at a time, as a year's history would keep every game waiting for seconds."""
    for assignment in school_class.assignments.all():
        with giving_way():
            _erase_learners(_delete_session(assignment))
    students = list(school_class.students.values_list("pk", flat=True))
    for first in range(0, len(students), STUDENTS_AT_ONCE):
        with giving_way():
            _erase_learners(students[first : first + STUDENTS_AT_ONCE])
    _erase_the_rest(school_class)


@transaction.atomic
def _erase_the_rest(school_class: SchoolClass) -> None:
    locked = SchoolClass.objects.select_for_update().filter(pk=school_class.pk)
    list(locked)  # No student is added meanwhile, whose name would be left without a class.
    learners = list(school_class.students.values_list("pk", flat=True))
    for assignment in school_class.assignments.all():
        learners += _delete_session(assignment)
    _erase_learners(learners)
    locked.delete()
    transaction.on_commit(wipe_soon)


def _delete_session(assignment: Assignment) -> list[int]:
    """Returns the learners that exist for it alone: walk-ins, and holders of set-aside work."""
    locked = Assignment.objects.select_for_update().filter(pk=assignment.pk)
    list(locked)  # Nobody joins meanwhile.
    unlisted = assignment.attendances.filter(learner__student=None)
    walk_ins = list(unlisted.values_list("learner", flat=True))
    aside = SetAside.objects.filter(person__assignment=assignment)
    walk_ins += aside.values_list("holder", flat=True)
    _delete_test_answers(assignment)
    for watched in (assignment, *assignment.tables.only("pk"), *assignment.rooms.all()):
        publish(watched.topic)
    publish(assignment.staff_topic)
    assignment.tables.only("pk").delete()
    locked.delete()
    return walk_ins


def _delete_test_answers(assignment: Assignment) -> None:
    """In SQL, as the ORM would load each one under the lock. Their links go with the session."""
    links = ExamAnswer.objects.filter(item__assignment=assignment).values("answer")
    reschedule(Answer.objects.filter(pk__in=links))
    theirs, parameters = links.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {Answer._meta.db_table} WHERE id IN ({theirs})", parameters)


def _erase_learners(learners: Collection[int]) -> None:
    """A bot takes each of their seats, so the others' games go on and still replay."""
    aside = SetAside.objects.filter(person__learner__in=learners)
    learners = [*learners, *aside.values_list("holder", flat=True)]
    attended = Assignment.objects.filter(attendances__learner__in=learners).values("pk")
    # Sessions before tables, the order in which a teacher's controls lock them.
    for assignment in Assignment.objects.select_for_update().filter(pk__in=attended):
        publish(assignment.topic)
        publish(assignment.staff_topic)
    rooms = list(Room.objects.filter(places__learner__in=learners).distinct())
    theirs = Q(learner__in=learners) | Q(held_for__in=learners)
    seats = list(Seat.objects.filter(theirs).order_by("table_id", "player"))
    for seat in seats:
        reseat(
            seat.table_id,
            seat.player,
            learner=None,
            claim=None,
            held_for=None,
            is_away=False,
            hints=[],
        )
    Receipt.objects.exclude(location="").delete()  # Their messages may hold a name.
    Learner.objects.filter(pk__in=learners).delete()
    someone = {"table": OuterRef("pk"), "learner__isnull": False}
    Table.objects.filter(
        ~Exists(Seat.objects.filter(**someone)),
        ~Exists(Event.objects.filter(**someone)),
        pk__in={seat.table_id for seat in seats},
        is_live=False,  # A live session numbers its tables, and seats latecomers at them.
    ).delete()
    Room.objects.filter(pk__in=[room.pk for room in rooms], places=None).delete()
    for room in rooms:
        publish(room.topic)
