"""A student's homework: what is due, and starting its games."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.classroom.marks.papers import Exams, read_exams
from gameplay.classroom.models import Assignment, Attendance, Student
from gameplay.classroom.steps.game.dealer import Dealer, seats_of
from gameplay.learning.models import Learner, Purpose
from gameplay.tables.models import Seat, Table
from gameplay.tables.refusals import RefusalError
from gameplay.tables.supervision import reseat


@dataclass(frozen=True)
class Task:
    """One homework, as it stands for one student."""

    person: Attendance
    seats: list[Seat]
    exams: Exams

    @property
    def assignment(self) -> Assignment:
        return self.person.assignment

    @property
    def is_early(self) -> bool:
        return timezone.now() < self.assignment.opens_at

    @property
    def is_open(self) -> bool:
        closes_at = self.person.closes_at
        return not self.is_early and (closes_at is None or timezone.now() < closes_at)

    @property
    def games_done(self) -> int:
        return sum(seat.finished_in_time for seat in self.seats)

    @property
    def unfinished(self) -> Table | None:
        return next((seat.table for seat in self.seats if not seat.table.finished_at), None)

    @property
    def test_due(self) -> Purpose | None:
        """The pre-test comes before the games, and the post-test after them."""
        if resit := next((p for p in reversed(self.person.resits) if not self._has_taken(p)), None):
            return Purpose(resit)
        if self.assignment.has_pretest and not (self.seats or self._has_taken(Purpose.PRETEST)):
            return Purpose.PRETEST
        played = self.games_done >= self.assignment.games
        if self.assignment.has_posttest and played and not self.has_mark:
            return Purpose.POSTTEST
        return None

    @property
    def has_mark(self) -> bool:
        return self._has_taken(Purpose.POSTTEST)

    def check_may_play(self) -> None:
        names = {"name": self.person.learner.name}
        if not self.is_open:
            raise RefusalError(_("This homework is not open now for %(name)s.") % names)
        if self.test_due == Purpose.PRETEST:
            raise RefusalError(_("%(name)s must take the pre-test first.") % names)

    def _has_taken(self, purpose: Purpose) -> bool:
        return self.exams.of(purpose).paper(self.person.learner_id).is_finished


def task_of(assignment: Assignment, learner: Learner) -> Task:
    return _tasks([assignment], learner)[0]


def tasks_of(student: Student) -> list[Task]:
    """Open ones first, by their deadline."""
    homework = student.school_class.assignments.homework().select_related("teacher")
    tasks = _tasks(list(homework.prefetch_related("cycles")), student.learner)
    return sorted(tasks, key=lambda task: (not task.is_open, task.person.closes_at))


def _tasks(assignments: Sequence[Assignment], learner: Learner) -> list[Task]:
    """In the same few queries, however many there are."""
    people = {p.assignment_id: p for p in learner.attendances.filter(assignment__in=assignments)}
    seats: dict[int, list[Seat]] = defaultdict(list)
    played = learner.seats.filter(table__sitting__assignment__in=assignments)
    for seat in played.select_related("table__sitting").order_by("table__created_at"):
        seats[seat.table.sitting.assignment_id].append(seat)
    tasks = []
    for assignment, exams in read_exams(assignments, [learner.pk]).items():
        person = people.get(assignment.pk) or Attendance()
        person.assignment, person.learner = assignment, learner
        tasks.append(Task(person, seats[assignment.pk], exams))
    return tasks


@transaction.atomic
def start_game(assignment: Assignment, learners: Sequence[Learner]) -> Table:
    """Alone against bots there is no turn timer, so that the game can be left and resumed."""
    assignment = Assignment.objects.select_for_update().get(pk=assignment.pk)
    tasks = [task_of(assignment, learner) for learner in learners]
    if len(tasks) == 1 and tasks[0].unfinished:
        return tasks[0].unfinished
    for task in tasks:
        task.check_may_play()
        task.person.save()
    alone = len(tasks) == 1
    return Dealer(assignment).deal(
        [
            Seat(
                learner=task.person.learner,
                closes_at=task.person.closes_at,
                turn_seconds=task.person.turn_seconds,
            )
            for task in tasks
        ],
        at_least=assignment.table_size if alone or assignment.with_bots else len(tasks),
        turn_seconds=None if alone else assignment.turn_seconds,
        lobby_url=reverse("classroom:homework"),
    )


@transaction.atomic
def extend(assignment: Assignment, learner: Learner, until: datetime | None) -> None:
    assignment.attendances.update_or_create(learner=learner, defaults={"extended_to": until})
    apply_deadlines(assignment)


def apply_deadlines(assignment: Assignment) -> None:
    """Games in progress follow a deadline that has moved."""
    deadlines = {person.learner_id: person.closes_at for person in assignment.attendances.all()}
    for seat in seats_of(assignment).filter(table__finished_at=None).exclude(learner=None):
        closes_at = deadlines.get(seat.learner_id or 0)
        if seat.closes_at != closes_at:
            reseat(seat.table_id, seat.player, closes_at=closes_at)
