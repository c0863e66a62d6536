"""Choosing the questions of a marked test."""

from collections import Counter
from collections.abc import Callable, Collection
from math import ceil
from random import Random

from lifecycle.questions.bank import Bank, Fact
from lifecycle.questions.puzzles import Topic
from lifecycle.questions.question import Question, identity

DEFAULT_LENGTH = 12
Pair = tuple[Question, Question]
"""One fact, in form A and in form B."""
OVERLAPPING = {Topic.ORDER: Topic.HOSTS, Topic.PREVENTION: Topic.INFECTION}
"""On one cycle, these ask much the same thing."""
QUESTIONS_FOR_A_CASE = 4
TOLD_BY_A_CASE = {Topic.INFECTION, Topic.PREVENTION}
"""A case's history, or its advice, laid beside these options would give both answers away."""


def make_test(
    bank: Bank,
    length: int,
    rng: Random,
    without: Collection[str] = (),
    only: Callable[[Fact], bool] = lambda fact: True,
) -> list[Pair]:
    """`length` facts, up to `most_questions`. Those in `without` are taken to be in the test."""
    taken = [fact for fact in bank.facts if fact.forms and fact.key in without]
    left = [fact for fact in _askable(bank) if only(fact)]
    left = [fact for fact in left if not any(_clash(bank, fact, other) for other in taken)]
    chosen = _draw(bank, left, taken, length, rng)
    if len(chosen) < length:  # Its cases may have ruled out more facts than others would.
        chosen = max(chosen, _fullest(bank, left, taken)[:length], key=len)
    rng.shuffle(chosen)
    named = [fact for fact in taken + chosen if not fact.is_case]
    latin = {fact.cycle for fact in named if bank.puzzles[fact.key].is_told_by_name}
    pairs = []
    for fact in chosen:
        forms = rng.sample(fact.forms, 2)
        a, b = (bank.ask(fact, rng, form, is_latin=fact.cycle in latin) for form in forms)
        pairs.append((a, b))
    return pairs


def most_questions(bank: Bank) -> int:
    """The greatest length that `make_test` is sure to fill."""
    return len(_fullest(bank, _askable(bank), []))


def distinct_forms(pair: Pair) -> list[Question]:
    """Forms A and B, or only A if they are the same question."""
    return list(pair[:1] if identity(pair[0]) == identity(pair[1]) else pair)


def _askable(bank: Bank) -> list[Fact]:
    taught = {fact.cycle for fact in bank.facts}
    evident = {key for key, case in bank.cases.items() if case.is_evident(taught)}
    return [fact for fact in bank.facts if fact.forms and fact.key not in evident]


def _draw(bank: Bank, left: list[Fact], taken: list[Fact], length: int, rng: Random) -> list[Fact]:
    chosen: list[Fact] = []
    while left and len(chosen) < length:
        chosen.append(_next(bank, left, taken + chosen, length - len(chosen), rng))
        left = [fact for fact in left if not _clash(bank, fact, chosen[-1])]
    return chosen


def _fullest(bank: Bank, left: list[Fact], taken: list[Fact]) -> list[Fact]:
    """The same at every call, so that what a form allows is what the test gets."""
    plain = [fact for fact in left if not fact.is_case]
    if len(plain) == len(left):
        return plain
    return max(_draw(bank, left, taken, len(left), Random(0)), plain, key=len)


def _clash(bank: Bank, one: Fact, other: Fact) -> bool:
    """Whether they are one fact, or one would give the other away."""
    if one.is_case and other.is_case:
        return bank.cases[one.key].finding.art == bank.cases[other.key].finding.art
    if one.is_case or other.is_case:
        plain = other if one.is_case else one
        return one.cycle == other.cycle and bank.puzzles[plain.key].topic in TOLD_BY_A_CASE
    return one.key == other.key


def _next(bank: Bank, left: list[Fact], taken: list[Fact], room: int, rng: Random) -> Fact:
    """Cases are chosen first.

    Other questions are spread over the cycles regardless of the cases, or a student could guess
    that a case is about the cycle that no question names.
    """
    cases, puzzles = [f for f in left if f.is_case], [f for f in left if not f.is_case]
    kinds = Counter(bank.cases[fact.key].name for fact in taken if fact.is_case)
    share = (len(taken) + room + QUESTIONS_FOR_A_CASE // 2) // QUESTIONS_FOR_A_CASE
    if cases and (kinds.total() < share or not puzzles):
        return min(rng.sample(cases, len(cases)), key=lambda f: kinds[bank.cases[f.key].name])
    return _next_puzzle(bank, puzzles, [fact for fact in taken if not fact.is_case], room, rng)


def _next_puzzle(bank: Bank, left: list[Fact], taken: list[Fact], room: int, rng: Random) -> Fact:
    """A random fact, weighted by its worth, from those that best spread cycles and topics."""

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
