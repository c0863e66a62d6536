from datetime import timedelta

from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from gameplay.classroom.models import Assignment
from lifecycle.models import Cycle
from tests.gameplay.classroom.factories import StudentFactory
from tests.gameplay.classroom.lesson import with_card


def test_the_homework_page_makes_as_many_queries_for_30_as_for_3(content):
    student = StudentFactory()
    school_class = student.school_class
    phone, friend = with_card(student), with_card(StudentFactory(school_class=school_class))

    def queries_with_more(count):
        for number in range(count):
            homework = Assignment.objects.create(
                teacher=school_class.owner,
                school_class=school_class,
                place="homework",
                games=number % 3,
                has_pretest=False,
                closes_at=timezone.now() + timedelta(days=1),
            )
            homework.cycles.set(Cycle.objects.all())
            if homework.games == 1:
                phone.post(f"/homework/{homework.pk}/play")
            elif homework.games == 2:
                friend.post(f"/homework/{homework.pk}/play", {"button": "classmates"})
        with CaptureQueriesContext(connection) as queries:
            page = phone.get("/homework/").text
        assert all(words in page for words in ("Go on with", "Join Student", "/cycles/fasciola/"))
        return len(queries)

    few = queries_with_more(3)
    assert queries_with_more(27) == few <= 17
