"""Setting and taking an assignment's pre-test and post-test."""

from collections import Counter
from dataclasses import dataclass
from itertools import zip_longest
from random import Random

from django.db import transaction

from gameplay.classroom.models import Assignment, ExamAnswer, ExamItem
from gameplay.learning.asking import ask
from gameplay.learning.models import Answer, Learner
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


@dataclass(frozen=True)
class Paper:
    """One learner's way through one of the two tests."""

    learner: Learner
    purpose: str
    items: list[ExamItem]
    answers: dict[int, Answer]
    """Those given, by item."""

    @classmethod
    def of(cls, assignment: Assignment, learner: Learner, purpose: str) -> "Paper":
        given = ExamAnswer.objects.filter(
            item__assignment=assignment,
            answer__learner=learner,
            answer__purpose=purpose,
            answer__answered_at__isnull=False,
        ).select_related("answer")
        answers = {link.item_id: link.answer for link in given}
        return cls(learner, purpose, set_items(assignment), answers)

    @property
    def is_finished(self) -> bool:
        return len(self.answers) == len(self.items)

    @property
    def marked(self) -> list[Answer]:
        counted = [item for item in self.items if not item.is_left_out]
        return [self.answers[item.pk] for item in counted if item.pk in self.answers]

    @property
    def right(self) -> int:
        return sum(answer.is_right for answer in self.marked)

    def next_answer(self) -> Answer:
        """Neighbours meet the questions in different orders."""
        order = Random(self.learner.pk).sample(self.items, len(self.items))
        item = next(item for item in order if item.pk not in self.answers)
        return answer_to(item, self.learner.pk, self.purpose)


def finishers(assignment: Assignment, purpose: str) -> set[int]:
    """The learners who have answered every question of a test."""
    given = ExamAnswer.objects.filter(
        item__assignment=assignment, answer__purpose=purpose, answer__answered_at__isnull=False
    )
    length = assignment.items.count()
    counts = Counter(given.values_list("answer__learner", flat=True))
    return {learner for learner, count in counts.items() if count == length}
