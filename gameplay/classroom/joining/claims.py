"""Students coming and going. Each function takes an assignment that is `changing`."""

from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.classroom.assignments.dealing import seats_of
from gameplay.classroom.live import tables
from gameplay.classroom.live.seating import sharing_phones
from gameplay.classroom.models import Assignment, Attendance, Stage
from gameplay.learning.models import Claim, Learner
from gameplay.tables.refusals import RefusalError
from gameplay.tables.supervision import reseat

MOST_WALK_INS = 1000


def claim_name(assignment: Assignment, learner: Learner, device: str) -> None:
    person = assignment.attendances.filter(learner=learner).select_related("claim").first()
    if person and person.is_removed:
        raise RefusalError(_("The teacher has removed this name. Ask them to let you back in."))
    if person and person.claim:
        if person.claim.device == device:
            return
        raise RefusalError(
            _("Another phone has that name. If it is yours, ask the teacher to free it.")
        )
    if assignment.stage == Stage.ENDED:
        raise RefusalError(_("This session has finished."))
    if not (person or assignment.is_joinable):
        raise RefusalError(_("The teacher has closed joining."))
    if assignment.attendances.filter(claim__device=device).count() >= assignment.table_size:
        raise RefusalError(_("This phone already has a whole table of players."))
    if not assignment.attendances.exists():  # It may have been prepared days ago.
        assignment.opens_at = timezone.now()
    person = person or Attendance(assignment=assignment, learner=learner)
    person.claim = Claim.objects.create(learner=learner, device=device)
    person.save()
    tables.seat_latecomer(assignment, person)


def walk_in(assignment: Assignment, nickname: str, device: str) -> None:
    if assignment.attendances.filter(claim__device=device, learner__name=nickname).exists():
        return  # A double tap.
    if assignment.attendances.count() >= MOST_WALK_INS:
        raise RefusalError(_("This session is full."))
    claim_name(assignment, Learner.objects.create(name=_distinct(assignment, nickname)), device)


def rename(assignment: Assignment, person: Attendance, name: str) -> None:
    if name != person.learner.name:
        person.learner.name = name if assignment.school_class_id else _distinct(assignment, name)
        person.learner.save(update_fields=["name"])


def free_name(assignment: Assignment, person: Attendance) -> None:
    """Let another phone claim it. Their seat waits for them."""
    Claim.objects.filter(pk=person.claim_id or 0).delete()


def remove(assignment: Assignment, person: Attendance) -> None:
    """A bot takes their seat. What they have done so far is kept."""
    person.is_removed = True
    person.save(update_fields=["is_removed"])
    for seat in seats_of(assignment).filter(learner=person.learner, table__finished_at=None):
        reseat(seat.table_id, seat.player, learner=None, claim=None, is_away=False)


def let_back(assignment: Assignment, person: Attendance) -> None:
    person.is_removed = False
    person.save(update_fields=["is_removed"])
    if person.claim:
        tables.seat_latecomer(assignment, person)


def move(assignment: Assignment, person: Attendance, number: int) -> None:
    """For the next game. Whoever shares their phone comes too, and everyone else stays put."""
    plan = tables.seating_plan(assignment)
    everyone = [other for table in plan.values() for other in table]
    party = next((party for party in sharing_phones(everyone) if person in party), [person])
    plan = {n: [other for other in table if other not in party] for n, table in plan.items()}
    plan[number] = [*plan.get(number, []), *party]
    if len(plan[number]) > tables.largest_table(assignment):
        raise RefusalError(
            _("Table %(number)s is full. First move someone from it to a new table.")
            % {"number": number}
        )
    tables.fix_plan(plan)


def _distinct(assignment: Assignment, nickname: str) -> str:
    taken = {
        name.casefold() for name in assignment.attendances.values_list("learner__name", flat=True)
    }
    names = (f"{nickname} ({number})" for number in range(2, len(taken) + 2))
    return next(name for name in (nickname, *names) if name.casefold() not in taken)
