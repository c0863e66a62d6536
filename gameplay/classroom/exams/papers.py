"""Every answer given in an assignment's tests, read once for all of the report's figures."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.utils.translation import gettext as _

from gameplay.classroom.exams.shares import Share
from gameplay.classroom.models import Assignment, ExamAnswer, ExamItem
from gameplay.learning.models import Purpose


@dataclass(frozen=True)
class Reply:
    chosen: tuple[str, ...]
    is_right: bool


Paper = dict[int, Reply]
"""One student's replies, by item."""


@dataclass(frozen=True)
class Exam:
    """One of the two tests. Only someone who answered something has a paper."""

    purpose: str
    is_set: bool
    items: list[ExamItem]
    papers: dict[int, Paper] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return _("Pre-test") if self.purpose == Purpose.PRETEST else _("Post-test")

    @property
    def counted(self) -> list[ExamItem]:
        return [item for item in self.items if not item.is_left_out]

    def score(self, learner: int, items: Collection[ExamItem]) -> Share:
        """What they left unanswered is wrong. With no paper there is no figure."""
        if learner not in self.papers:
            return Share()
        paper = self.papers[learner]
        return Share(
            sum(item.pk in paper and paper[item.pk].is_right for item in items), len(items)
        )

    def replies_to(self, item: ExamItem) -> dict[int, Reply]:
        return {who: paper[item.pk] for who, paper in self.papers.items() if item.pk in paper}


@dataclass(frozen=True)
class Exams:
    before: Exam
    after: Exam

    @property
    def held(self) -> list[Exam]:
        return [exam for exam in (self.before, self.after) if exam.is_set]

    @property
    def latest(self) -> Exam:
        """What the class knows now: the post-test, once anyone has begun it."""
        return self.after if self.after.papers else self.before


def read_exams(assignment: Assignment, learners: Collection[int]) -> Exams:
    items = list(assignment.items.all())
    before = Exam(Purpose.PRETEST, assignment.has_pretest, items)
    after = Exam(Purpose.POSTTEST, assignment.has_posttest, items)
    held = {exam.purpose: exam for exam in (before, after) if exam.is_set}
    given = ExamAnswer.objects.filter(
        item__assignment=assignment, answer__purpose__in=held, answer__answered_at__isnull=False
    )
    for item, learner, purpose, chosen, is_right in given.values_list(
        "item", "answer__learner", "answer__purpose", "answer__chosen", "answer__is_right"
    ):
        if learner in learners:
            held[purpose].papers.setdefault(learner, {})[item] = Reply(tuple(chosen), is_right)
    return Exams(before, after)
