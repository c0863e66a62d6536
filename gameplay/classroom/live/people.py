"""What a teacher changes about one student. Each takes an assignment that is `changing`."""

from django.utils.translation import gettext as _

from gameplay.classroom.live.names.claims import distinct
from gameplay.classroom.models import Assignment, Attendance, Stage
from gameplay.classroom.steps.exam.resits import answers_of, keep_open
from gameplay.classroom.steps.game import tables
from gameplay.classroom.steps.game.seating import sharing_phones
from gameplay.classroom.steps.order import current_step
from gameplay.learning.models import Claim, Purpose, end_of_class
from gameplay.learning.schedule import reschedule
from gameplay.tables.refusals import RefusalError
from gameplay.tables.supervision import reseat


def rename(assignment: Assignment, person: Attendance, name: str) -> None:
    learner = person.learner
    learner.name = name if assignment.school_class_id else distinct(assignment, name, learner)
    learner.save(update_fields=["name"])


def free_name(assignment: Assignment, person: Attendance) -> None:
    """The same student, on a new phone. Their seat and their answers wait for them."""
    Claim.objects.filter(pk=person.claim_id or 0).delete()


def disown(assignment: Assignment, person: Attendance) -> None:
    """The wrong person took this name. Free it, and erase what their phone did under it."""
    if person.claim is None:
        return
    learner, span = person.learner, (person.claim.since, person.claim.until)
    in_tests = answers_of(person).filter(answered_at__gte=person.claim.since)
    if in_tests.filter(purpose=Purpose.POSTTEST).exists():
        keep_open(person, Purpose.POSTTEST)
    theirs = in_tests | learner.answers.outside_tests().filter(asked_at__range=span)
    reschedule(theirs)
    theirs.delete()
    learner.readings.filter(at__range=span).delete()
    learner.finds.filter(game__in=assignment.sittings.values("table"), at__gte=span[0]).delete()
    free_name(assignment, person)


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
