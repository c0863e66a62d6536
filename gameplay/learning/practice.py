"""Unmarked questions: which one a learner gets next, and how it reaches their screen."""

from collections.abc import Callable, Collection, Iterable
from operator import attrgetter
from random import Random

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from gameplay.learning.answers import ask
from gameplay.learning.models import Answer, Purpose
from gameplay.learning.schedule import RECENT, memories_of
from gameplay.learning.spacing import day_of, today
from gameplay.learning.visitors import HtmxRequest, Visitor
from lifecycle.questions.bank import Bank, Fact, Level

university_learners: list[Callable[[int], bool]] = []
"""The classroom app registers a check here: whether a learner is in a university session."""


def level_of(learner_id: int) -> Level:
    is_there = any(includes(learner_id) for includes in university_learners)
    return Level.UNIVERSITY if is_there else Level.SCHOOL


def next_answer(
    request: HttpRequest,
    learner_id: int,
    purpose: Purpose,
    keys: Iterable[str] | None,
    occasion: str = "",
    *,
    wants_cases: bool = False,
) -> Answer | None:
    """Only open practice has cases: a lesson's page would answer them, and a game has no room."""
    level = Level.SCHOOL
    if purpose == Purpose.PRACTICE:
        level = Level.UNIVERSITY if wants_cases else level_of(learner_id)
    bank, rng = Bank(keys, level), Random()
    held = sorted(memories_of(Visitor.of(request), RECENT).values(), key=attrgetter("answered_at"))
    latest = {memory.fact: memory.is_right for memory in held}
    solved = {each.fact for each in held if each.is_right and day_of(each.answered_at) == today()}
    leading = bank.cases.keys() - solved if wants_cases else ()
    fact = _next_fact(bank.facts, latest, leading, rng)
    if fact is None:
        return None
    is_easy = fact.easy_forms and fact.key not in latest
    form = rng.choice(fact.easy_forms) if is_easy else None
    return ask(learner_id, purpose, bank.ask(fact, rng, form), occasion)


def _next_fact(
    facts: list[Fact], latest: dict[str, bool], leading: Collection[str], rng: Random
) -> Fact | None:
    """Any that are `leading`; then missed, unseen and the stalest. Never one twice running."""
    age = {key: place for place, key in enumerate(latest)}

    def urgency(fact: Fact) -> tuple[bool, bool, int, int, bool]:
        rank = {False: 0, None: 1, True: 2}[latest.get(fact.key)]
        is_repeat, can_wait = age.get(fact.key) == len(age) - 1, not (fact.is_core or fact.is_case)
        return is_repeat, fact.key not in leading, rank, age.get(fact.key, 0), can_wait

    return min(rng.sample(facts, len(facts)), key=urgency, default=None)


def carried(request: HttpRequest) -> str:
    """The query that asks for cases, if this request has it. Each address passes it to the next."""
    return f"?level={Level.UNIVERSITY}" if request.GET.get("level") == Level.UNIVERSITY else ""


def show(request: HtmxRequest, answer: Answer) -> HttpResponse:
    """In place of the form that asked for it or, without htmx, on a page of its own."""
    if request.htmx:
        return render(
            request, "learning/question.html", {"answer": answer, "query": carried(request)}
        )
    return redirect(answer.get_absolute_url() + carried(request))
