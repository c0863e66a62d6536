"""One seat's questions. It has one open at a time, which waits for as long as they like."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property, lru_cache
from random import Random

from django.db import transaction
from django.utils import timezone

from gameplay.learning.asking import ask, give
from gameplay.learning.models import Answer, Purpose
from gameplay.rules.swim import MAX_STROKES
from gameplay.tables.challenge import choosing
from gameplay.tables.challenge.strokes import next_swim, verdicts
from gameplay.tables.faces import CycleFace
from gameplay.tables.models import Seat, SeatAnswer, Table
from lifecycle.models import Revision
from lifecycle.questions.bank import Bank

# Long enough for a lesson's second game to go on from its first.
REMEMBERED_FOR = timedelta(hours=2)
REMEMBERED = 100


@lru_cache(maxsize=4)
def _bank(edition: str, revision: int | None) -> Bank:
    """Kept until the content is next edited: building it is most of a question's cost."""
    return Bank()


@dataclass(frozen=True)
class Quiz:
    table: Table
    player: int

    @property
    def seat(self) -> Seat:
        return self.table.players[self.player]

    @property
    def is_for_a_swim(self) -> bool:
        """False for a player who is out, or has had their last turn. They may still practise."""
        return next_swim(self.table, self.player) is not None

    @cached_property
    def verdicts(self) -> list[bool]:
        return verdicts(self.table, self.player)

    @property
    def strokes(self) -> int:
        return sum(self.verdicts)

    @property
    def to_come(self) -> range:
        """The questions that can still earn a stroke."""
        return range(MAX_STROKES - len(self.verdicts) if self.is_for_a_swim else 0)

    def open_answer(self) -> Answer | None:
        links = self.table.answers.filter(player=self.player, answer__learner=self.seat.learner_id)
        if link := links.filter(answer__answered_at=None).select_related("answer").first():
            return link.answer
        bank = _bank(self.table.edition_id, Revision.objects.values_list("pk", flat=True).first())
        question = choosing.choose(
            bank, self._handicaps(bank), self._needed_next(), self._history, Random()
        )
        if question is None or self.seat.learner_id is None:
            return None
        occasion = f"{self.table.id}:{self.player}:{links.count()}"
        with transaction.atomic():
            answer = ask(self.seat.learner_id, Purpose.WAITING, question, occasion)
            link = SeatAnswer(answer=answer, table_id=self.table.pk, player=self.player)
            SeatAnswer.objects.bulk_create([link], ignore_conflicts=True)
        return answer

    @transaction.atomic
    def give(self, answer: Answer, places: Sequence[str]) -> None:
        """Raises `NoChoiceError`. Only a first answer counts, and only a turn's first three."""
        link = SeatAnswer.objects.filter(pk=answer.pk)
        if Answer.objects.select_for_update().filter(pk=answer.pk, answered_at=None).exists():
            if len(verdicts(self.table, self.player)) < MAX_STROKES:
                link.update(round=next_swim(self.table, self.player))
            give(answer, places)
        else:
            answer.refresh_from_db()

    def stranger(self, answer: Answer) -> CycleFace | None:
        """The cycle that a question is on, if it is at no seat here and has not been shown yet."""
        met = {seat.cycle for seat in self.table.players} | {asked.cycle for asked in self._history}
        return None if answer.cycle in met else self.table.faces.cycles.get(answer.cycle)

    def holder(self, answer: Answer) -> Seat | None:
        return next((seat for seat in self.table.players if seat.cycle == answer.cycle), None)

    @cached_property
    def _history(self) -> list[choosing.Asked]:
        recent = Answer.objects.filter(
            learner=self.seat.learner_id or 0,
            purpose=Purpose.WAITING,
            answered_at__gt=timezone.now() - REMEMBERED_FOR,
        ).order_by("-answered_at")
        if sum(seat.learner_id == self.seat.learner_id for seat in self.table.players) > 1:
            recent = recent.filter(occasion__startswith=f"{self.table.id}:{self.player}:")
        rows = recent.values_list("fact", "cycle", "question_json__form", "is_right")[:REMEMBERED]
        return [choosing.Asked(*row) for row in reversed(rows)]

    def _handicaps(self, bank: Bank) -> dict[str, float]:
        if self.table.variant.is_scripted:  # A beginner has only their own card to go on.
            return {self.seat.cycle: choosing.OWN}
        dealt = {seat.cycle for seat in self.table.players}
        every = {fact.cycle for fact in bank.facts}
        others = set(self.table.taught or every) - dealt
        if self.table.variant.hides_hosts:  # Any question on a card here would turn it face up.
            return dict.fromkeys(others or every - dealt, choosing.OTHER)
        return (
            dict.fromkeys(others, choosing.OTHER)
            | dict.fromkeys(dealt, choosing.RIVAL)
            | {self.seat.cycle: choosing.OWN}
        )

    def _needed_next(self) -> dict[str, str]:
        needed = {}
        for seat, eggs in zip(self.table.players, self.table.state.eggs, strict=True):
            stripes = max((egg.stripes for egg in eggs if not egg.settled), default=0)
            ahead = self.table.cycle_of(seat.player).larval[stripes:]
            needed[seat.cycle] = seat.cycle + (f"/step/{ahead[0].key}" if ahead else "/definitive")
        return needed
