"""Which answers to tests a student may see, and so which their schedule may take in."""

from datetime import datetime

from django.db.models import CharField, Exists, OuterRef, Q, Value
from django.db.models.functions import Cast, Concat

from gameplay.classroom.activities import Place
from gameplay.classroom.marks.standing import read_marks
from gameplay.classroom.models import Assignment, Attendance, ExamAnswer, ExamItem, Showing, Stage
from gameplay.learning.models import Answer, Purpose


def shown_posttests(now: datetime) -> Q:
    """`Assignment.answers_are_shown` as a filter, for those who have finished their paper."""
    session = OuterRef("item__assignment")
    extended = Attendance.objects.filter(assignment=session, extended_to__gt=now)
    is_closed = Q(item__assignment__place=Place.LIVE, item__assignment__stage=Stage.ENDED) | Q(
        ~Exists(extended),
        item__assignment__place=Place.HOMEWORK,
        item__assignment__closes_at__lte=now,
    )
    is_shown = Q(item__assignment__shows_answers=Showing.AT_ONCE) | Q(
        is_closed, item__assignment__shows_answers=Showing.AT_CLOSE
    )
    # By its occasion, which has an index: the item's links are as many as the class.
    reply = Answer.objects.given().exclude(occasion="")
    reply = reply.filter(
        learner=OuterRef(OuterRef(OuterRef("learner"))),
        occasion=Concat(Value(f"{Purpose.POSTTEST}:"), Cast(OuterRef("pk"), CharField())),
    )
    unanswered = ExamItem.objects.filter(~Exists(reply), assignment=session)
    link = ExamAnswer.objects.filter(is_shown, ~Exists(unanswered), answer=OuterRef("pk"))
    return Q(purpose=Purpose.POSTTEST) & Q(Exists(link))


def awaits_later_test(assignment: Assignment, learner_id: int) -> bool:
    """Whether another test on the same facts is open to them, which these answers would spoil."""
    others = Assignment.objects.asking_the_same_as(assignment).exclude(pk=assignment.pk)
    laters = [each for each in others if each.asks_again_id]
    for later, marks in read_marks(laters, [learner_id]).items() if laters else ():
        person = marks.people.get(learner_id)
        is_open = later.is_testing if later.is_live else later.opens_at <= marks.now
        has_sat = marks.exams.after.paper(learner_id).is_finished or learner_id in marks.entered
        if is_open and not (has_sat or marks.is_over_for(person)):
            return True
    return False
