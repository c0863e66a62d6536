"""Turning the current content into a stored table, and how many one learner may start."""

from collections.abc import Collection, Sequence
from datetime import timedelta
from functools import cached_property
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from gameplay.learning.models import Learner
from gameplay.rules.cards import Card
from gameplay.rules.dealing import Deal, deal
from gameplay.rules.setup_json import setup_to_json
from gameplay.rules.state import start
from gameplay.rules.state_json import state_to_json
from gameplay.tables.models import Edition, Seat, Table
from gameplay.tables.pace import beats
from lifecycle.models import Cycle, CycleQuerySet


class Deck:
    """The Cycle cards in play, read once for any number of tables."""

    def __init__(self, cycles: CycleQuerySet | None = None) -> None:
        self.cycles = list(
            (Cycle.objects.all() if cycles is None else cycles).dealable().with_steps()
        )
        self.cards = [card_of(cycle) for cycle in self.cycles]

    @cached_property
    def edition(self) -> Edition:
        return Edition.of(self.cycles)

    def deal(
        self, seats: Sequence[Seat], had: Sequence[Collection[str]] = (), **options: object
    ) -> Table:
        """Deal at random to new seats, given clockwise. Raises `LimitError` if the cards can't."""
        return self.lay_table(deal(self.cards, len(seats), Random(), had=had), seats, **options)

    @transaction.atomic
    def lay_table(self, dealt: Deal, seats: Sequence[Seat], **options: object) -> Table:
        table = Table(
            edition=self.edition,
            setup_json=setup_to_json(dealt.setup),
            state_json=state_to_json(start(dealt.setup)),
            act_at=timezone.now() + beats(1.5),
            **options,
        )
        table.schedule()
        table.save(force_insert=True)
        for place, seat in enumerate(seats):
            seat.table, seat.player = table, dealt.player_at(place)
            seat.cycle = dealt.setup.players[seat.player].card.cycle
        Seat.objects.bulk_create(seats)
        return table


def card_of(cycle: Cycle) -> Card:
    return Card.of(
        cycle.key,
        (step.host.key for step in cycle.larval_steps),
        {step.host.key: step.points or 0 for step in cycle.definitive_steps},
    )


UNFINISHED_GAMES = 20
# Older ones do not count, or a shared phone would in time be refused for good.
WINDOW = timedelta(hours=1)


def too_many_games(learner: Learner) -> str | None:
    """Why the learner cannot start another game now, if they cannot."""
    unfinished = Seat.objects.filter(
        learner=learner, table__finished_at=None, table__created_at__gt=timezone.now() - WINDOW
    )
    if unfinished.count() < UNFINISHED_GAMES:
        return None
    return _(
        "You have started %(most)s games in the last hour without finishing them. "
        "Finish one, or try again later."
    ) % {"most": UNFINISHED_GAMES}
