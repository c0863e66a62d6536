"""Setting an assignment's pre-test and post-test, and putting their questions to a learner."""

from itertools import zip_longest
from random import Random

from django.db import transaction

from gameplay.classroom.models import Assignment, ExamAnswer, ExamItem
from gameplay.learning.asking import ask
from gameplay.learning.models import Answer
from lifecycle.questions.bank import Bank, Fact


def set_items(assignment: Assignment) -> list[ExamItem]:
    """The test, made when it is first needed. Later edits of the content leave it alone."""
    if items := list(assignment.items.all()):
        return items
    bank, rng = Bank(assignment.cycles.values_list("key", flat=True)), Random()
    with transaction.atomic():
        Assignment.objects.select_for_update().get(pk=assignment.pk)
        if not assignment.items.exists():
            for position, fact in enumerate(_spread(bank.facts, rng)[: assignment.test_length]):
                before, after, *_others = rng.sample(fact.forms, len(fact.forms)) * 2
                assignment.items.create(
                    position=position,
                    before_json=bank.ask(fact, rng, before).to_json(),
                    after_json=bank.ask(fact, rng, after).to_json(),
                )
    return list(assignment.items.all())


def _spread(facts: list[Fact], rng: Random) -> list[Fact]:
    """One fact from each cycle in turn: its hosts first, and those with two forms before others."""
    by_cycle: dict[str, list[Fact]] = {}
    shuffled = rng.sample(facts, len(facts))
    for fact in sorted(shuffled, key=lambda fact: (len(fact.forms) < 2, not fact.is_core)):
        by_cycle.setdefault(fact.cycle, []).append(fact)
    return [fact for turn in zip_longest(*by_cycle.values()) for fact in turn if fact]


@transaction.atomic
def answer_to(item: ExamItem, learner_id: int, purpose: str) -> Answer:
    answer = ask(learner_id, purpose, item.question(purpose), occasion=f"{purpose}:{item.pk}")
    ExamAnswer.objects.get_or_create(answer=answer, item=item)
    return answer
