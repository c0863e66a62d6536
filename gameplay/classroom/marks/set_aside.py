"""Moving a student's answers aside, and back. Each takes a session that is `changing`."""

from django.db.models import QuerySet

from gameplay.classroom.models import Attendance, ExamAnswer, SetAside
from gameplay.learning.models import Answer, AnswerQuerySet, Learner
from gameplay.learning.schedule import reschedule


def answers_in_tests(person: Attendance, learner_id: int | None = None) -> AnswerQuerySet:
    """Theirs in this session's tests, or else those of one of their holders."""
    links = ExamAnswer.objects.filter(item__assignment=person.assignment_id).values("answer")
    return Answer.objects.filter(learner=learner_id or person.learner_id, pk__in=links)


def new_set_aside(person: Attendance, purpose: str = "", stands: bool = False) -> SetAside:
    return person.set_asides.create(holder=Learner.objects.create(), purpose=purpose, stands=stands)


def hand_over(answers: AnswerQuerySet, learner_id: int) -> None:
    """They leave their owner's review schedule, and enter their new owner's."""
    moved = Answer.objects.filter(pk__in=list(answers.values_list("pk", flat=True)))
    reschedule(moved)
    moved.update(learner=learner_id, is_scheduled=False)


def shelve_attempt(person: Attendance, purpose: str, stands: bool = False) -> None:
    """Leaves them a blank paper in that test."""
    attempt = answers_in_tests(person).filter(purpose=purpose)
    if attempt.given().exists():
        if stands:
            standing_attempts(person, purpose).update(stands=False)
        hand_over(attempt, new_set_aside(person, purpose, stands).holder_id)
    else:
        attempt.delete()  # A question that was shown, and never answered.


def standing_attempts(person: Attendance, purpose: str) -> QuerySet[SetAside]:
    return person.set_asides.filter(purpose=purpose, stands=True)


def restore_answers(aside: SetAside, rest_stands: bool = False) -> None:
    """They count again, and whatever the student has answered in those tests since goes aside.

    With `rest_stands`, that counts once more if these answers are unfinished, or go aside again.
    """
    person = aside.person
    purposes = set(answers_in_tests(person, aside.holder_id).values_list("purpose", flat=True))
    for purpose in purposes:
        shelve_attempt(person, purpose, rest_stands)
        if not rest_stands:
            standing_attempts(person, purpose).update(stands=False)
    person.resits = [each for each in person.resits if each not in purposes]
    person.save(update_fields=["resits"])
    held = Answer.objects.filter(learner=aside.holder_id)
    # A game's question is asked once, so one that the student has met since stays theirs.
    met = Answer.objects.filter(learner=person.learner_id).exclude(occasion="").values("occasion")
    hand_over(held.exclude(occasion__in=met), person.learner_id)
