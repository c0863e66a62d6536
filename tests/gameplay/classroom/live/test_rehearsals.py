from importlib import import_module
from types import SimpleNamespace

from django.apps import apps
from django.db import connection

from gameplay.classroom.models import Rehearsal
from gameplay.tables.models import Table
from tests.client import Client
from tests.gameplay.classroom.lesson import Lesson

upgrade = import_module("gameplay.classroom.migrations.0003_owners_of_guided_games")


def test_upgrading_finds_the_session_of_each_guided_game(content):
    lesson = Lesson(size=2)
    lesson.join(lesson.students[0]).post(f"{lesson.lobby_url}guide")
    in_the_lobby = Table.objects.get()
    Client().post("/guide/")
    Rehearsal.objects.all().delete()  # As release 0.1.0 stored them.
    upgrade.store_owners(apps, SimpleNamespace(connection=connection))
    assert list(lesson.assignment.tables) == [in_the_lobby]
    lesson.press("next")
    assert list(Table.objects.filter(is_dismissed=True)) == [in_the_lobby]
