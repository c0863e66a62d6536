"""Choosing the questions of a marked test."""

from collections import Counter
from collections.abc import Callable, Collection
from math import ceil
from random import Random

from lifecycle.questions.bank import Bank, Fact
from lifecycle.questions.puzzles import Topic
from lifecycle.questions.question import Question

DEFAULT_LENGTH = 12
Pair = tuple[Question, Question]
"""One fact, in form A and in form B."""
OVERLAPPING = {Topic.ORDER: Topic.HOSTS, Topic.PREVENTION: Topic.INFECTION}
"""On one cycle, these ask much the same thing."""


def make_test(bank: Bank, length: int, rng: Random, without: Collection[str] = ()) -> list[Pair]:
    """At most `length` facts. Those in `without` are left out, and taken to be in the test."""
    marked = [fact for fact in bank.facts if fact.forms]
    left = [fact for fact in marked if fact.key not in without]
    taken = [fact for fact in marked if fact.key in without]
    chosen: list[Fact] = []
    while left and len(chosen) < length:
        chosen.append(_next(bank, left, taken + chosen, length - len(chosen), rng))
        left.remove(chosen[-1])
    rng.shuffle(chosen)
    latin = {fact.cycle for fact in taken + chosen if bank.puzzles[fact.key].is_told_by_name}
    pairs = []
    for fact in chosen:
        forms = rng.sample(fact.forms, 2)
        a, b = (bank.ask(fact, rng, form, is_latin=fact.cycle in latin) for form in forms)
        pairs.append((a, b))
    return pairs


def _next(bank: Bank, left: list[Fact], taken: list[Fact], room: int, rng: Random) -> Fact:
    """Drawn by its worth, from the facts that best keep the test's cover and mix."""

    def topic(fact: Fact) -> Topic:
        return bank.puzzles[fact.key].topic

    def ground(fact: Fact) -> tuple[str, Topic]:
        return fact.cycle, OVERLAPPING.get(topic(fact), topic(fact))

    cycles, topics = Counter(fact.cycle for fact in taken), Counter(map(topic, taken))
    grounds = set(map(ground, taken))
    missing = {fact.cycle for fact in left} - cycles.keys()
    share = ceil((len(taken) + room) / (len(cycles) + len(missing)))
    wishes: list[Callable[[Fact], bool]] = [
        lambda fact: len(missing) < room or fact.cycle in missing,
        lambda fact: cycles[fact.cycle] < share,
        lambda fact: not topics[topic(fact)],
        lambda fact: ground(fact) not in grounds,
    ]
    for wish in wishes:
        left = list(filter(wish, left)) or left
    weights = [bank.puzzles[fact.key].worth / (1 + topics[topic(fact)]) for fact in left]
    return rng.choices(left, weights)[0]
