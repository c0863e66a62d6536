"""Whose practice has cases in it without their asking."""

from django.db.models import Q, QuerySet

from gameplay.classroom.models import Assignment, Attendance, Student
from gameplay.prepared import prepared
from lifecycle.questions.bank import Level


def is_at_university(learner_id: int) -> bool:
    """Whether their class has a university session, or they have joined one as a walk-in."""
    return bool(_university_session(learner_id))


@prepared
def _university_session(learner_id: int) -> QuerySet[Assignment, int]:
    joined = Attendance.objects.filter(learner=learner_id, is_removed=False).values("assignment")
    listed = Student.objects.filter(learner=learner_id, has_left=False).values("school_class")
    theirs = Q(pk__in=joined) | Q(school_class__in=listed)
    return Assignment.objects.filter(theirs, level=Level.UNIVERSITY).values_list("pk", flat=True)[
        :1
    ]
