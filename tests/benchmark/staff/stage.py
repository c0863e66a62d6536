"""What is put in the database beforehand. These run in the server's own environment."""

import json
from random import Random
from uuid import uuid4

from django.db import connection, transaction

from gameplay.classroom.demo.simulation import play_game, sit_tests
from gameplay.classroom.models import Assignment, ExamAnswer, Stage, User
from gameplay.learning.models import Answer, Find
from gameplay.tables.models import Event, Seat, Table
from lifecycle.models import Cycle
from tests.benchmark.stage import CLASS_SIZE
from tests.gameplay.classroom.factories import SchoolClassFactory, StudentFactory


def make_admin():
    User.objects.update(is_staff=True, is_superuser=True)


def make_class():
    print(SchoolClassFactory(owner=User.objects.get()).get_absolute_url())


def make_session():
    print(_session(SchoolClassFactory(owner=User.objects.get())).get_absolute_url())


@transaction.atomic
def make_history(sessions):
    """A class that plays one whole session, with both tests. The other sessions are copies."""
    school_class = SchoolClassFactory(owner=User.objects.get())
    learners = [
        StudentFactory(school_class=school_class, name=f"น้ำฝน ทุ่งดาวเรือง {number}").learner
        for number in range(CLASS_SIZE)
    ]
    first, rng = _session(school_class, stage=Stage.ENDED, game=1), Random(0)
    for learner in learners:
        first.attendances.create(learner=learner)
    play_game(first, learners, rng)
    sit_tests(first, learners, rng)
    for _ in range(sessions - 1):
        _copy_session(first, _session(school_class, stage=Stage.ENDED, game=1))
    page = school_class.get_absolute_url()
    student = f"{page}students/{learners[0].pk}/"
    print(json.dumps({"class": page, "student": student, "session": first.get_absolute_url()}))


def _session(school_class, **fields):
    session = Assignment.objects.create(
        teacher=school_class.owner, school_class=school_class, **fields
    )
    session.cycles.set(Cycle.objects.all())
    return session


def _copy_session(first, session):
    _copy(first.attendances.all(), assignment_id=session.pk)
    _copy(first.items.all(), assignment_id=session.pk)
    for item, copy in zip(first.items.all(), session.items.all(), strict=True):
        links = list(item.answers.select_related("answer"))
        for link in links:
            link.answer.pk, link.answer.occasion = uuid4(), ""
        Answer.objects.bulk_create(link.answer for link in links)
        ExamAnswer.objects.bulk_create(
            ExamAnswer(answer=link.answer, item=copy, form=link.form) for link in links
        )
    for table in first.tables.values_list("pk", flat=True):
        copy = Table._meta.pk.get_db_prep_value(uuid4(), connection)
        _copy(Table.objects.filter(pk=table), id=copy)
        _copy(first.sittings.filter(table=table), table_id=copy, assignment_id=session.pk)
        _copy(Seat.objects.filter(table=table), table_id=copy)
        _copy(Event.objects.filter(table=table), table_id=copy)
        _copy(Find.objects.filter(game=table), game=copy)


def _copy(rows, **changes):
    """In SQL, as there are half a million."""
    meta, quote = rows.model._meta, connection.ops.quote_name
    kept = [field.column for field in meta.concrete_fields if field.column not in {"id", *changes}]
    chosen, parameters = rows.order_by().values("pk").query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {meta.db_table} ({', '.join(map(quote, [*changes, *kept]))}) "
            f"SELECT {'%s, ' * len(changes)}{', '.join(map(quote, kept))} FROM {meta.db_table} "
            f"WHERE id IN ({chosen}) ORDER BY id",
            [*changes.values(), *parameters],
        )
