"""What a teacher changes about one student. Each takes an assignment that is `changing`."""

from django.utils.translation import gettext as _

from gameplay.classroom.live.names.claims import distinct
from gameplay.classroom.models import Assignment, Attendance, Stage, Transit
from gameplay.classroom.steps.game import tables
from gameplay.classroom.steps.game.seating import sharing_phones
from gameplay.classroom.steps.order import current_step
from gameplay.learning.models import Claim, end_of_class
from gameplay.tables.refusals import RefusalError
from gameplay.tables.supervision import reseat


def rename(assignment: Assignment, person: Attendance, name: str) -> None:
    """A walk-in. A student's name is their class list's."""
    learner = person.learner
    learner.name = distinct(assignment, name, learner)
    learner.save(update_fields=["name"])


def free_name(assignment: Assignment, person: Attendance) -> None:
    """The same student, on a new phone. Their seat and their answers wait for them."""
    person.release(Transit.MOVING)


def admit(assignment: Assignment, learner_id: int) -> None:
    """Into the test that the class is sitting."""
    assignment.attendances.filter(learner=learner_id, transit=Transit.WAITING).update(transit="")


def remove(assignment: Assignment, person: Attendance) -> None:
    """Bots keep their seats, even at finished tables, so that the name leaves every screen."""
    person.is_removed = True
    person.save(update_fields=["is_removed"])
    Claim.objects.filter(pk=person.claim_id or 0).end()
    for seat in assignment.seats.filter(learner=person.learner):
        reseat(
            seat.table_id,
            seat.player,
            learner=None,
            claim=None,
            held_for=person.learner,
            is_away=False,
        )


def let_back(assignment: Assignment, person: Attendance) -> None:
    person.is_removed = False
    person.save(update_fields=["is_removed"])
    if person.claim and assignment.stage != Stage.ENDED:
        person.claim.until = end_of_class()
        person.claim.save(update_fields=["until"])
    for seat in assignment.seats.filter(held_for=person.learner):
        reseat(
            seat.table_id, seat.player, learner=person.learner, claim=person.claim, held_for=None
        )
    if person.claim:
        current_step(assignment).welcome(assignment, person)


def move(assignment: Assignment, person: Attendance, number: int) -> None:
    """For the next game. Whoever shares their phone comes too, and everyone else stays put."""
    plan = tables.seating_plan(assignment)
    everyone = [other for table in plan.values() for other in table]
    party = next((party for party in sharing_phones(everyone) if person in party), [person])
    plan = {n: [other for other in table if other not in party] for n, table in plan.items()}
    plan[number] = [*plan.get(number, []), *party]
    if len(plan[number]) > tables.largest_table():
        raise RefusalError(
            _("Table %(number)s is full. First move someone from it to a new table.")
            % {"number": number}
        )
    tables.fix_plan(plan)
