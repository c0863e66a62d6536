"""Letting one student sit a test again, or after the class has moved on."""

from gameplay.classroom.marks.papers import Exam, exams_of
from gameplay.classroom.models import Attendance, ExamAnswer
from gameplay.learning.models import Answer, AnswerQuerySet
from gameplay.learning.schedule import reschedule


def answers_of(person: Attendance) -> AnswerQuerySet:
    links = ExamAnswer.objects.filter(item__assignment=person.assignment)
    return Answer.objects.filter(learner=person.learner, pk__in=links.values("answer"))


def resittable(person: Attendance) -> list[Exam]:
    """The tests that somebody has begun, unless this student has a fresh paper waiting."""
    everyone = person.assignment.attendances.values_list("learner", flat=True)
    return [
        exam
        for exam in exams_of(person.assignment, list(everyone)).held
        if person.learner_id in exam.papers or (exam.papers and exam.purpose not in person.resits)
    ]


def allow_resit(person: Attendance, purpose: str) -> None:
    """Their earlier answers to it go, and its mark with them."""
    earlier = answers_of(person).filter(purpose=purpose)
    reschedule(earlier)
    earlier.delete()
    keep_open(person, purpose)


def keep_open(person: Attendance, purpose: str) -> None:
    person.resits = sorted({*person.resits, purpose})
    person.save()
