"""Bots play and dice answer. The odds are made up, to give the report something to show."""

from random import Random

from gameplay.classroom.models import Assignment
from gameplay.classroom.steps.exam.counterbalancing import answer_to
from gameplay.classroom.steps.exam.items import set_items
from gameplay.classroom.steps.game.dealer import Dealer
from gameplay.classroom.steps.game.tables import largest_table
from gameplay.learning.answers import give
from gameplay.learning.models import Answer, Learner, Purpose, Reading
from gameplay.rules.bots import strong
from gameplay.rules.events import Bell
from gameplay.tables.models import Actor, Seat, Table
from gameplay.tables.play import take_action
from lifecycle.questions.question import AnswerFormat, Question

ACTIONS_BEFORE_BELL = 240
CHANCE_OF_KNOWING = {Purpose.PRETEST: 0.35, Purpose.POSTTEST: 0.6}
CHANCE_OF_COMMON_MISTAKE = 0.7


def play_game(assignment: Assignment, learners: list[Learner], rng: Random) -> None:
    dealer, size = Dealer(assignment), largest_table()
    for number, first in enumerate(range(0, len(learners), size), start=1):
        seats = [Seat(learner=learner) for learner in learners[first : first + size]]
        _play_out(dealer.deal(seats, size, number, is_live=True), rng)
        Reading.objects.bulk_create(
            Reading(learner=seat.learner, cycle=seat.cycle) for seat in seats if seat.learner
        )


def sit_tests(assignment: Assignment, learners: list[Learner], rng: Random) -> None:
    """One comes late, one leaves early, and one runs out of time."""
    items = set_items(assignment)
    late, early, slow = rng.sample(learners, 3)
    ease = {item: rng.uniform(-0.3, 0.3) for item in items}
    for learner in learners:
        skill = rng.uniform(-0.2, 0.2)
        papers = {
            Purpose.PRETEST: [] if learner == late else items,
            Purpose.POSTTEST: [] if learner == early else items[: -3 if learner == slow else None],
        }
        for purpose, paper in papers.items():
            for item in paper:
                chance = CHANCE_OF_KNOWING[purpose] + ease[item] + skill
                reply(answer_to(item, learner.pk, purpose), chance, rng)


def reply(answer: Answer, chance_of_knowing: float, rng: Random) -> None:
    question, knows = answer.question, rng.random() < chance_of_knowing
    _choose(answer, list(question.answer) if knows else _mistake(question, rng))


def _play_out(table: Table, rng: Random) -> None:
    while not table.state.over:
        if table.version == ACTIONS_BEFORE_BELL:
            table = take_action(table, Bell(), Actor.TEACHER)
        else:
            actor = Actor.BOT if table.seat_to_play.is_bot else Actor.LEARNER
            table = take_action(table, strong.choose(table.state, rng), actor)


def _mistake(question: Question, rng: Random) -> list[str]:
    keys = list(question.answer)
    wrong = sorted(option.key for option in question.options if option.key not in keys)
    if not wrong:
        return keys[:1] if question.kind is AnswerFormat.ALL else keys[::-1]
    keys[0] = wrong[0] if rng.random() < CHANCE_OF_COMMON_MISTAKE else rng.choice(wrong)
    return keys


def _choose(answer: Answer, keys: list[str]) -> None:
    shown = [option.key for option in answer.question.options]
    give(answer, [str(shown.index(key)) for key in keys])
