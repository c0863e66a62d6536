"""Renewing many sign-in cards at once."""

from django.db import transaction

from gameplay.classroom.codes import new_card_code
from gameplay.classroom.models import SchoolClass, Student
from gameplay.classroom.people.classes.enrolment import lock_list, overwrite
from gameplay.learning.models import Learner, new_key


@transaction.atomic
def renew_cards(school_class: SchoolClass) -> None:
    """`Student.renew_card` for the whole list, those who left included, in a few queries."""
    lock_list(school_class)
    students = list(school_class.students.select_related("learner"))
    for student in students:
        student.code, student.learner.key = new_card_code(), new_key()
    overwrite(Student, students, ["code"])
    overwrite(Learner, [student.learner for student in students], ["key"])
