"""Which cycles a class is forgetting."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from statistics import fmean

from gameplay.learning.models import Memory
from gameplay.learning.schedule import memories
from gameplay.learning.spacing import recall, today
from lifecycle.models import Cycle
from lifecycle.questions.bank import Bank, Level

AHEAD = timedelta(weeks=2)


@dataclass(frozen=True)
class Fading:
    cycle: Cycle
    students: int
    now: int
    """The percentage of the facts that they have met which they would get right."""
    later: int


def fading(learner_ids: list[int]) -> list[Fading]:
    """The weakest first. A cycle that nobody has met is left out."""
    cycle_of, day = {fact.key: fact.cycle for fact in Bank(level=Level.UNIVERSITY).facts}, today()
    by_cycle = defaultdict(list)
    for memory in memories(learner_ids).values():
        by_cycle[cycle_of.get(memory.fact)].append(memory)
    found = [
        Fading(
            cycle,
            len({memory.learner_id for memory in held}),
            _percent(held, day),
            _percent(held, day + AHEAD),
        )
        for cycle in Cycle.objects.published()
        if (held := by_cycle[cycle.key])
    ]
    return sorted(found, key=lambda each: (each.now, each.later))


def _percent(held: list[Memory], day: date) -> int:
    """FSRS takes a fact just missed to be fresh, which would flatter a class that knows none."""
    return round(100 * fmean(recall(memory, day) if memory.is_right else 0 for memory in held))
