"""Choosing the questions of a marked test."""

from collections.abc import Collection
from itertools import zip_longest
from random import Random

from lifecycle.questions.bank import Bank, Fact
from lifecycle.questions.question import Question

DEFAULT_LENGTH = 12
Pair = tuple[Question, Question]
"""One fact, in form A and in form B."""


def make_test(bank: Bank, length: int, rng: Random, without: Collection[str] = ()) -> list[Pair]:
    """At most `length` facts, none of whose keys is in `without`."""
    facts = [fact for fact in bank.facts if fact.key not in without]
    pairs = []
    for fact in _spread(facts, rng)[:length]:
        first, second, *_others = rng.sample(fact.forms, len(fact.forms)) * 2
        pairs.append((bank.ask(fact, rng, first), bank.ask(fact, rng, second)))
    return pairs


def _spread(facts: list[Fact], rng: Random) -> list[Fact]:
    """One fact from each cycle in turn: its hosts first, and those with two forms before others."""
    by_cycle: dict[str, list[Fact]] = {}
    shuffled = rng.sample(facts, len(facts))
    for fact in sorted(shuffled, key=lambda fact: (len(fact.forms) < 2, not fact.is_core)):
        by_cycle.setdefault(fact.cycle, []).append(fact)
    return [fact for turn in zip_longest(*by_cycle.values()) for fact in turn if fact]
