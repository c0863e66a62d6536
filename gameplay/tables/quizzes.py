"""The questions around a game: one while waiting, and rebuilding one's cycle at the end."""

from random import Random

from django.http import HttpRequest

from gameplay.learning.answers import ask
from gameplay.learning.models import Answer, Purpose
from gameplay.learning.practice import next_answer
from gameplay.tables.models import Table
from lifecycle.questions.bank import Bank


def quick_question(request: HttpRequest, table: Table, player: int) -> Answer | None:
    """One a round."""
    learner_id = table.players[player].learner_id
    if not table.variant.has_quick_question or learner_id is None:
        return None
    cycles = [seat.cycle for seat in table.players]
    occasion = f"{table.id}:round-{table.state.round}"
    return next_answer(request, learner_id, Purpose.WAITING, cycles, occasion)


def rebuilds(table: Table, mine: list[int]) -> dict[int, Answer]:
    """By player. A retired cycle is asked about only if the table was set to teach it."""
    seats = [table.players[player] for player in mine]
    bank = Bank((seat.cycle for seat in seats), kept=table.taught)
    return {
        seat.player: ask(seat.learner_id, Purpose.REBUILD, question, f"{table.id}:{seat.player}")
        for seat in seats
        if seat.learner_id and (question := bank.rebuild(seat.cycle, Random()))
    }
