"""What a learner has found and answered so far."""

from collections import defaultdict
from dataclasses import dataclass

from gameplay.learning.models import Answer, Find, Purpose
from gameplay.learning.visitors import Visitor
from lifecycle.keeping import kept
from lifecycle.models import Cycle, Step
from lifecycle.questions.bank import Bank


@dataclass(frozen=True)
class Page:
    cycle: Cycle
    steps: list[tuple[Step, bool]]
    """The card's hosts, each with whether it has been collected."""
    facts: list[bool | None]
    """Whether each fact was last answered right; None if it has not been."""

    @property
    def found(self) -> int:
        return sum(collected for _step, collected in self.steps)

    @property
    def known(self) -> int:
        return self.facts.count(True)

    @property
    def is_mastered(self) -> bool:
        return bool(self.facts) and all(self.facts)


def pages(visitor: Visitor) -> list[Page]:
    found = set(Find.objects.filter(visitor.stands_for("at")).values_list("cycle", "step"))
    latest, facts = latest_answers(visitor), defaultdict(list)
    for fact in Bank().facts:
        facts[fact.cycle].append(latest.get(fact.key))
    return [
        Page(
            cycle,
            [
                (step, (cycle.key, step.key) in found)
                for step in (*cycle.larval_steps, *cycle.definitive_steps)
            ],
            facts[cycle.key],
        )
        for cycle in _cycles()
    ]


@kept
def _cycles() -> list[Cycle]:
    return list(Cycle.objects.published().with_steps())


def latest_answers(visitor: Visitor) -> dict[str, bool]:
    """By fact, the longest ago first. A pre-test gives no answers away, so it is left out."""
    given = Answer.objects.given().filter(visitor.stands_for("answered_at"))
    counted = given.exclude(purpose=Purpose.PRETEST).order_by("answered_at")
    latest: dict[str, bool] = {}
    for fact, is_right in counted.values_list("fact", "is_right"):
        latest.pop(fact, None)
        latest[fact] = is_right
    return latest
