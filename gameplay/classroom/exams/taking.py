"""Who may sit a test on this browser, and their way through it."""

from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Self

from django.urls import reverse

from gameplay.classroom.exams.papers import Exam, Mark, Paper, exams_of
from gameplay.classroom.exams.setting import answer_to, set_items
from gameplay.classroom.homework.tasks import task_of
from gameplay.classroom.live.lobby.waiting import Lobby
from gameplay.classroom.models import Assignment, Student
from gameplay.learning.models import Answer, Learner, Purpose
from gameplay.learning.visitors import Visitor


@dataclass(frozen=True)
class Candidates:
    """Those who sit one test at one browser. On a shared phone they take it in turn."""

    assignment: Assignment
    purpose: Purpose
    learners: list[Learner]
    may_answer: bool
    way_back: str

    @classmethod
    def admit(cls, visitor: Visitor, assignment: Assignment, purpose: Purpose) -> Self | None:
        """In class, whoever picked their name here; at home, the holder of a card."""
        if lobby := Lobby.find(visitor, assignment.pk):
            learners = [person.learner for person in lobby.people]
            way_back = reverse("classroom:lobby", args=[assignment.pk])
            return cls(assignment, purpose, learners, assignment.stage == purpose, way_back)
        student = Student.objects.signed_in(visitor)
        if assignment.is_live or not student or student.school_class != assignment.school_class:
            return None
        task = task_of(assignment, student.learner)
        if is_due := task.is_open and task.test_due == purpose:
            assignment.attendances.get_or_create(learner=student.learner)
        return cls(assignment, purpose, [student.learner], is_due, reverse("classroom:homework"))

    @cached_property
    def exam(self) -> Exam:
        if self.may_answer:
            set_items(self.assignment)
        return exams_of(self.assignment, [each.pk for each in self.learners]).of(self.purpose)

    @property
    def writer(self) -> Learner | None:
        """Whose turn it is to answer, if the test is open."""
        waiting = (each for each in self.learners if not self.paper(each).is_finished)
        return next(waiting, None) if self.may_answer and self.exam.items else None

    @property
    def may_review(self) -> bool:
        """The answers are shown once nobody here is still to give theirs."""
        finished = [self.paper(each).is_finished for each in self.learners]
        return self.purpose == Purpose.POSTTEST and any(finished) and all(finished)

    def paper(self, learner: Learner) -> Paper:
        return self.exam.paper(learner.pk)

    def next_answer(self, learner: Learner) -> Answer:
        """Neighbours meet the questions in different orders."""
        order = Random(learner.pk).sample(self.exam.items, len(self.exam.items))
        item = next(item for item in order if item.pk not in self.paper(learner).replies)
        return answer_to(item, learner.pk, self.purpose)

    def reviews(self) -> list[tuple[Learner, Mark | None, list[Answer]]]:
        """Each learner's mark, and the answers that it counts."""
        ids = {each: [r.answer_id for r in self.paper(each).counted] for each in self.learners}
        answers = Answer.objects.in_bulk([pk for own in ids.values() for pk in own])
        return [(each, self.paper(each).mark, [answers[pk] for pk in ids[each]]) for each in ids]
