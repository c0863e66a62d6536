"""What a teacher enters over a student's post-test. Their answers are never changed."""

from enum import StrEnum
from typing import Self

from django.db import models

from gameplay.classroom.models.assignments import Assignment
from gameplay.learning.models import Learner


class Source(StrEnum):
    """Where a mark comes from. Of those that have no recorded order, the later here counts."""

    SCREEN = "screen"
    RESIT = "resit"
    """On a screen too, but allowed after something was entered, and so newer than that."""
    PAPER = "paper"
    CORRECTED = "corrected"
    EXCUSED = "excused"


class EnteredMarkQuerySet(models.QuerySet["EnteredMark"]):
    def on_paper(self) -> Self:
        return self.filter(paper_right__isnull=False)

    def blank(self) -> Self:
        return self.filter(paper_right=None, corrected=None, is_excused=False)


class EnteredMark(models.Model):
    """The newest entry counts, and clearing it brings back the one before."""

    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="entered_marks")
    learner = models.ForeignKey(Learner, models.CASCADE, related_name="entered_marks")
    paper_right = models.DecimalField(max_digits=5, decimal_places=2, null=True)
    paper_questions = models.PositiveSmallIntegerField(null=True)
    is_paper_stale = models.BooleanField(default=False)  # The key has changed since it was marked.
    corrected = models.DecimalField(max_digits=5, decimal_places=2, null=True)  # Out of 100.
    is_excused = models.BooleanField(default=False)
    order = models.JSONField(default=list)  # Of the sources, as they were entered.

    objects = EnteredMarkQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["assignment", "learner"], name="one_entered_mark")
        ]

    def __str__(self) -> str:
        return str(self.learner)

    def put_on_top(self, source: Source) -> None:
        self.order = [*(each for each in self.order if each != source), source.value]

    @property
    def newest_first(self) -> list[Source]:
        unrecorded = [each for each in Source if each not in (*self.order, Source.RESIT)]
        return [*unrecorded, *map(Source, self.order)][::-1]
