"""What is put in the database beforehand. These run in the server's own environment."""

import json
from random import Random

from django.db import connection, transaction

from gameplay.classroom.live.names.claims import claim_name
from gameplay.classroom.models import Assignment, User
from gameplay.classroom.steps.exam.counterbalancing import answer_to
from gameplay.classroom.steps.exam.items import set_items
from gameplay.learning.answers import give
from gameplay.rules.actions import Move
from gameplay.rules.landing import Settles, landing
from gameplay.rules.offers import legal_actions
from gameplay.tables.deck import Deck
from gameplay.tables.models import Actor, Event, Seat, Table
from gameplay.tables.play import take_action, take_due_action
from gameplay.tables.supervision import pause, resume
from lifecycle.models import Cycle
from tests.client import Client
from tests.gameplay.classroom.factories import SchoolClassFactory, StudentFactory, UserFactory

CLASS_SIZE = 40


@transaction.atomic
def make_classes(students):
    classes, teacher = [], UserFactory()
    for first in range(0, students, CLASS_SIZE):
        school_class = SchoolClassFactory(owner=teacher)
        listed = [
            StudentFactory(school_class=school_class, name=f"น้ำฝน ทุ่งดาวเรือง {number}").pk
            for number in range(first, min(first + CLASS_SIZE, students))
        ]
        session = Assignment.objects.create(
            teacher=teacher,
            school_class=school_class,
            has_pretest=False,
            minutes=120,
            turn_seconds=600,
        )
        session.cycles.set(Cycle.objects.all())
        cookie = signed_in(teacher)
        classes.append(
            {"id": session.pk, "code": session.code, "students": listed, "teacher": cookie}
        )
    print(json.dumps(classes))


def signed_in(teacher):
    browser = Client()
    browser.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    return browser.cookies["sessionid"].value


@transaction.atomic
def make_hall(students, joined):
    """One class with the default lesson open, which its first few have joined."""
    teacher = UserFactory(username=f"teacher {User.objects.count()}")
    school_class = SchoolClassFactory(owner=teacher)
    listed = [
        StudentFactory(school_class=school_class, name=f"น้ำฝน ทุ่งดาวเรือง {number:04}")
        for number in range(students)
    ]
    session = Assignment.objects.create(
        teacher=teacher, school_class=school_class, is_challenge=True, games=2, minutes=10
    )
    session.cycles.set(Cycle.objects.all())
    for student in listed[:joined]:
        claim_name(session, student.learner, f"phone {student.pk}")
    facts = {"id": session.pk, "code": session.code, "teacher": signed_in(teacher)}
    facts["students"] = [(student.pk, student.learner.name) for student in listed]
    print(json.dumps(facts | {"cycles": [cycle.key for cycle in session.lessons]}))


def make_paperwork():
    """A class of 400 with a finished test, for a teacher to report on and import into."""
    school_class = SchoolClassFactory(owner=User.objects.first())
    session = Assignment.objects.create(teacher=school_class.owner, school_class=school_class)
    session.cycles.set(Cycle.objects.all())
    items = set_items(session)
    with transaction.atomic():
        for number in range(400):
            student = StudentFactory(school_class=school_class, school_id=str(number + 1000))
            for item in items:
                answer = answer_to(item, student.pk, "posttest")
                give(answer, ["0"] * len(answer.field_names))
    print(school_class.get_absolute_url(), session.get_absolute_url())


def play_until_round(last):
    """Wander on every table, collecting but never settling, so that the games grow long."""
    rng = Random(0)
    for table_id in Table.objects.values_list("pk", flat=True):
        pause(table_id)  # Keeps the server's clock off it.
        table = Table.objects.get(pk=table_id)
        while table.state.round < last:
            state = table.state
            actions = legal_actions(state)
            wandering = [
                action
                for action in actions
                if not (
                    isinstance(action, Move)
                    and isinstance(landing(state, action.egg, action.path[-1]), Settles)
                )
            ]
            table = take_action(table, rng.choice(wandering or actions), Actor.LEARNER)
        resume(table_id)


@transaction.atomic
def store_finished_games(count):
    """Copies of one real game, with all its events."""
    game = Deck().deal([Seat() for _ in range(4)])
    while not game.state.over:
        game = take_due_action(game)
    fields = {field.attname: getattr(game, field.attname) for field in Table._meta.concrete_fields}
    del fields["id"]
    copies = Table.objects.bulk_create(Table(**fields) for _ in range(count - 1))
    Seat.objects.bulk_create(Seat(table=copy, player=n) for copy in copies for n in range(4))
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {Event._meta.db_table} (table_id, version, data, at, actor) "
            f"SELECT t.id, e.version, e.data, e.at, e.actor FROM {Table._meta.db_table} t "
            f"CROSS JOIN {Event._meta.db_table} e WHERE t.finished_at IS NOT NULL "
            "AND e.table_id = %s AND t.id != e.table_id",
            [Table._meta.pk.get_db_prep_value(game.pk, connection)],
        )
