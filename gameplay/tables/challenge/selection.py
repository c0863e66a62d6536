"""Which question a player gets next: their own parasite, their rivals', then the other cycles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from random import Random
from typing import NamedTuple

from lifecycle.questions.bank import Bank, Fact
from lifecycle.questions.question import AnswerFormat, Question

RETURNS_AFTER = 3
"""So many questions after a miss, its fact comes back."""
# A cycle is asked about in turn with the rest, as if it had had this many questions already.
OWN, RIVAL, OTHER = -1.5, 0.0, 1.25


class Asked(NamedTuple):
    fact: str
    cycle: str
    form: str
    is_right: bool


def choose(
    bank: Bank,
    handicaps: Mapping[str, float],
    needed_next: Mapping[str, str],
    history: Sequence[Asked],
    rng: Random,
) -> Question | None:
    """From the cycles in `handicaps`. `needed_next` has the fact that each player's egg needs."""
    forms = {
        f.key: quick
        for f in bank.facts
        if f.cycle in handicaps and (quick := one_tap_forms(bank, f))
    }
    facts = {fact.key: fact for fact in bank.facts if fact.key in forms}
    latest = {asked.fact: (place, asked) for place, asked in enumerate(history)}
    # Never two repeats running, or a student who misses many would meet no new cycle.
    was_repeat = bool(history) and history[-1].fact in [asked.fact for asked in history[:-1]]
    for place, asked in [] if was_repeat else sorted(latest.values(), reverse=True):
        if not asked.is_right and asked.fact in facts and len(history) - place >= RETURNS_AFTER:
            others = [form for form in forms[asked.fact] if form != asked.form]
            return bank.ask(facts[asked.fact], rng, rng.choice(others or forms[asked.fact]))

    turns = Counter(asked.cycle for asked in history)

    def urgency(fact: Fact) -> tuple[bool, float, int, bool, bool]:
        last_asked = latest[fact.key][0] if fact.key in latest else -1
        return (
            last_asked >= max(0, len(history) - RETURNS_AFTER),
            turns[fact.cycle] + handicaps[fact.cycle],
            last_asked,
            fact.key != needed_next.get(fact.cycle),
            not fact.is_core,
        )

    fact = min(rng.sample(list(facts.values()), len(facts)), key=urgency, default=None)
    if fact is None:
        return None
    form = rng.choice(forms[fact.key]) if fact.key in latest else forms[fact.key][0]
    return bank.ask(fact, rng, form)


def one_tap_forms(bank: Bank, fact: Fact) -> list[str]:
    """The forms that take one tap, the easiest first."""
    puzzle = bank.puzzles.get(fact.key)
    is_one_tap = puzzle and puzzle.kind is AnswerFormat.ONE
    return [
        *(form for form in fact.easy_forms if form != "order"),
        *(fact.forms if is_one_tap else ()),
    ]
