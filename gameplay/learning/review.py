"""Today's review: a few questions on what a learner is about to forget."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from itertools import chain
from random import Random
from typing import Self

from gameplay.learning.answers import ask
from gameplay.learning.models import Answer, Memory, Purpose
from gameplay.learning.schedule import RECENT, memories_of
from gameplay.learning.spacing import day_of, recall, today
from gameplay.learning.visitors import Visitor
from lifecycle.questions.bank import Bank, Fact, Level
from lifecycle.questions.question import AnswerFormat, Question

LENGTH = 10
MOST_SLOW = 2  # Some facts, such as the order of the hosts, cannot be asked in one tap.


@dataclass(frozen=True)
class Review:
    """Its only state is the day's answers, so a learner can go on with it on any device."""

    answers: list[Answer]

    @classmethod
    def at(cls, visitor: Visitor) -> Self:
        """Of the browser's own learner. A claim does not open what was done at home."""
        occasions = [_occasion(place) for place in range(LENGTH)]
        theirs = Answer.objects.filter(learner__key=visitor.key, occasion__in=occasions)
        return cls(list(theirs.exclude(occasion="").order_by("occasion")) if visitor.key else [])

    @property
    def waiting(self) -> Answer | None:
        return next((answer for answer in self.answers if not answer.answered_at), None)

    @property
    def done(self) -> int:
        return sum(answer.answered_at is not None for answer in self.answers)

    @property
    def right(self) -> int:
        return sum(answer.is_right for answer in self.answers)

    @property
    def is_finished(self) -> bool:
        return self.done >= LENGTH

    @property
    def steps(self) -> list[Answer | None]:
        return [*self.answers, *[None] * (LENGTH - len(self.answers))]


@dataclass(frozen=True)
class Outlook:
    known: int
    back_on: date
    is_tomorrow: bool


def outlook(visitor: Visitor) -> Outlook:
    held, day = memories_of(visitor), today()
    met = [held[fact.key] for fact in Bank(level=Level.UNIVERSITY).facts if fact.key in held]
    tomorrow = day + timedelta(days=1)
    back_on = max(tomorrow, min((memory.due_on for memory in met), default=tomorrow))
    return Outlook(sum(memory.is_known for memory in met), back_on, back_on == tomorrow)


def go_on(visitor: Visitor, learner_id: int) -> Answer | None:
    """The question to answer now. None when the review is over, or nothing is published."""
    review, bank, rng = Review.at(visitor), Bank(level=Level.UNIVERSITY), Random()
    if review.waiting or review.is_finished:
        return review.waiting
    held = memories_of(visitor, RECENT)
    # A review brings back the cases that they have met, and never introduces one.
    facts = [fact for fact in bank.facts if fact.key in held or not fact.is_case]
    if not facts:
        return None
    facts = _by_urgency(facts, held, [answer.fact for answer in review.answers], rng)
    questions = (_quick_question(bank, fact, fact.key not in held, rng) for fact in facts)
    question = next(questions)
    if sum(answer.question.kind is not AnswerFormat.ONE for answer in review.answers) >= MOST_SLOW:
        question = next(
            (q for q in chain([question], questions) if q.kind is AnswerFormat.ONE), question
        )
    taken = {answer.occasion for answer in review.answers}
    occasion = next(each for each in map(_occasion, range(LENGTH)) if each not in taken)
    return ask(learner_id, Purpose.REVIEW, question, occasion)


def days_reviewed(learner_ids: Collection[int]) -> dict[int, list[datetime]]:
    """By learner, when they finished each of their reviews, the earliest first."""
    theirs = Answer.objects.given().filter(learner__in=learner_ids, purpose=Purpose.REVIEW)
    lasts = theirs.filter(occasion__endswith=f":{LENGTH - 1}").order_by("answered_at")
    finished = defaultdict(list)
    for learner_id, at in lasts.values_list("learner", "answered_at"):
        assert at
        finished[learner_id].append(at)
    return finished


def _occasion(place: int) -> str:
    return f"review:{today()}:{place}"


def _by_urgency(
    facts: list[Fact], held: dict[str, Memory], asked: Collection[str], rng: Random
) -> list[Fact]:
    """The most overdue first. Then, in turn: those not yet known, new ones of cycles that they have
    met, the faintest of earlier days, new cycles, and last what they got right today."""
    day, met = today(), {fact.cycle for fact in facts if fact.key in held}

    def urgency(fact: Fact) -> tuple[bool, int, int, float]:
        is_repeat, memory = fact.key in asked, held.get(fact.key)
        if memory is None:
            return is_repeat, 2 if fact.cycle in met else 4, not fact.is_core, 0
        if memory.due_on <= day:
            return is_repeat, 0, (memory.due_on - day).days, recall(memory, day)
        if day_of(memory.answered_at) == day:
            return is_repeat, 5 if memory.is_right else 1, 0, 0
        return is_repeat, 3 if memory.is_known else 1, 0, recall(memory, day)

    return sorted(rng.sample(facts, len(facts)), key=urgency)


def _quick_question(bank: Bank, fact: Fact, is_new: bool, rng: Random) -> Question:
    """In a form that takes one tap, if it has any; an easy one first if the fact is new."""
    marked, easy = (rng.sample(forms, len(forms)) for forms in (fact.forms, fact.easy_forms))
    for form in easy + marked if is_new else marked + easy:
        question = bank.ask(fact, rng, form)
        if question.kind is AnswerFormat.ONE:
            break
    return question
