"""Dealing tables for an assignment."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Unpack

from django.db import transaction
from django.utils.translation import gettext as _

from gameplay.classroom.models import Assignment, Sitting
from gameplay.learning.models import Learner
from gameplay.rules.limits import LimitError
from gameplay.tables.deck import Deck, TableOptions
from gameplay.tables.models import Seat, Table
from gameplay.tables.refusals import RefusalError
from gameplay.tables.supervision import reseat
from gameplay.tables.variants import chosen_variant
from lifecycle.limits import still_teachable
from lifecycle.models import Status


class Dealer:
    """Deals an assignment's cycles, giving each learner one that they have not had in it."""

    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        statuses = dict(assignment.cycles.values_list("key", "status"))
        retired = [key for key, status in statuses.items() if status != Status.PUBLISHED]
        self.deck = Deck(statuses, still_teachable(retired))
        self.had: dict[int | None, set[str]] = defaultdict(set)
        for learner, cycle in assignment.seats.exclude(learner=None).values_list(
            "learner", "cycle"
        ):
            self.had[learner].add(cycle)

    def deal(
        self,
        people: Sequence[Seat],
        at_least: int,
        number: int = 0,
        **options: Unpack[TableOptions],
    ) -> Table:
        """Seat `people`, with bots to bring the table up to `at_least`."""
        seats = [*people, *(Seat() for _bot in range(at_least - len(people)))]
        options["variant"] = chosen_variant(
            recall=self.assignment.recall, challenge=self.assignment.is_challenge
        )
        try:
            table = self.deck.deal(seats, [self.had[seat.learner_id] for seat in seats], **options)
        except LimitError as error:
            raise RefusalError(
                _("Too few cycles are published to give every seat its own.")
            ) from error
        Sitting.objects.create(
            assignment=self.assignment, table=table, game=self.assignment.game, number=number
        )
        return table


@transaction.atomic
def lengthen_turns(assignment: Assignment, learner: Learner, seconds: int | None) -> None:
    """For this learner's games to come, and any that is in play."""
    assignment.attendances.update_or_create(learner=learner, defaults={"turn_seconds": seconds})
    for seat in assignment.seats.filter(learner=learner, table__finished_at=None):
        reseat(seat.table_id, seat.player, turn_seconds=seconds)
