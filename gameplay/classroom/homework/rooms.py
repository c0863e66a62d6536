"""Friends gathering for a game."""

from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.classroom.homework import tasks
from gameplay.classroom.models import Assignment, Room
from gameplay.learning.models import Learner
from gameplay.rules.limits import LimitError
from gameplay.rules.setup import PLAYER_COUNTS
from gameplay.tables.dealing import Deck
from gameplay.tables.models import Seat
from gameplay.tables.push.hub import publish
from gameplay.tables.refusals import RefusalError

PRACTICE_TURN_SECONDS = 60
LISTED_FOR = timedelta(minutes=30)


def waiting_rooms(assignment: Assignment) -> QuerySet[Room]:
    recent = assignment.rooms.filter(table=None, created_at__gt=timezone.now() - LISTED_FOR)
    return recent.prefetch_related("places__learner")


@transaction.atomic
def open_room(host: Learner, assignment: Assignment | None = None) -> Room:
    """A learner has one waiting room at a time for each purpose."""
    waiting = Room.objects.filter(assignment=assignment, table=None, places__learner=host)
    room = waiting.first() or Room.objects.create(assignment=assignment)
    Room.objects.filter(pk=room.pk).update(created_at=timezone.now())
    enter(room, host)
    return room


@transaction.atomic
def enter(room: Room, learner: Learner) -> None:
    room = Room.objects.select_for_update().get(pk=room.pk)
    if room.places.filter(learner=learner).exists():
        return
    if room.table_id:
        raise RefusalError(_("That game has started already."))
    if room.places.count() >= (
        room.assignment.table_size if room.assignment else PLAYER_COUNTS[-1]
    ):
        raise RefusalError(_("That table is full."))
    if room.assignment and not tasks.task_of(room.assignment, learner).is_open:
        raise RefusalError(_("This homework is not open now."))
    room.places.create(learner=learner)
    publish(room.topic)


@transaction.atomic
def give_nickname(room: Room, learner: Learner, nickname: str) -> None:
    """Only a guest has one. A student keeps the name on their list, even after leaving it."""
    if Learner.objects.filter(pk=learner.pk, student=None).update(name=nickname):
        publish(room.topic)


@transaction.atomic
def start(room: Room) -> None:
    room = Room.objects.select_for_update().get(pk=room.pk)
    if room.table_id:
        return
    learners = [place.learner for place in room.places.select_related("learner")]
    if room.assignment:
        room.table = tasks.start_game(room.assignment, learners)
    else:
        seats = [Seat(learner=learner) for learner in learners] + [Seat()] * (len(learners) == 1)
        try:
            room.table = Deck().deal(seats, turn_seconds=PRACTICE_TURN_SECONDS)
        except LimitError as error:
            message = _("Too few cycles are published to give every seat its own.")
            raise RefusalError(message) from error
    room.save()
    publish(room.topic)
