"""What a student hears on any page: the class has moved on, or their session or card is gone."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

from django.db.models import QuerySet
from django.http import HttpRequest

from gameplay.classroom.models import Assignment, Attendance, Stage, Student
from gameplay.learning.visitors import Visitor
from gameplay.prepared import first, prepared
from gameplay.tables.push.hub import publish_all

SESSION, CARD = "assignment", "card_of"


def note_session(request: HttpRequest, assignment: Assignment) -> None:
    if request.session.get(SESSION) != assignment.pk:
        request.session[SESSION] = assignment.pk


def tell_card_holders(learner_ids: Iterable[int], **_signal: object) -> None:
    publish_all([_card_topic(learner_id) for learner_id in learner_ids])


def _card_topic(learner_id: int) -> str:
    return f"card:{learner_id}"


@dataclass(frozen=True)
class Trail:
    """What a browser remembers: the session that it was last in, and whose card it was shown."""

    visitor: Visitor
    assignment_id: int | None
    student_id: int | None

    @classmethod
    def of(cls, request: HttpRequest) -> Self:
        return cls(Visitor.of(request), request.session.get(SESSION), request.session.get(CARD))


@dataclass(frozen=True)
class Whereabouts:
    trail: Trail

    @cached_property
    def assignment(self) -> Assignment | None:
        pk = self.trail.assignment_id
        return first(_stage_of(pk)) if pk else None

    @cached_property
    def learner_ids(self) -> list[int]:
        """Whom this phone stands for in that session, if it is a live one."""
        return (
            learners_held(self.trail.visitor.device, self.assignment.pk) if self.assignment else []
        )

    @property
    def moment(self) -> str:
        """Where its class is; empty if it is in none."""
        return self.assignment.moment if self.assignment and self.learner_ids else ""

    @property
    def has_lost_session(self) -> bool:
        return bool(self.trail.assignment_id) and self.assignment is None

    @cached_property
    def has_lost_card(self) -> bool:
        return bool(self.trail.student_id) and not Student.objects.signed_in(self.trail.visitor)

    @property
    def topics(self) -> list[str]:
        """Where news may yet come from."""
        topics = []
        if self.assignment and self.assignment.stage != Stage.ENDED:
            topics.append(self.assignment.topic)
        if self.trail.student_id and not self.has_lost_card:
            topics.append(_card_topic(self.trail.student_id))
        return topics


@prepared
def _stage_of(assignment_id: int) -> QuerySet[Assignment]:
    return Assignment.objects.filter(pk=assignment_id).only("stage", "game")


@prepared
def learners_held(device: str, assignment_id: int) -> QuerySet[Attendance, int]:
    held = Attendance.objects.filter(claim__device=device, assignment=assignment_id)
    return held.values_list("learner", flat=True)
