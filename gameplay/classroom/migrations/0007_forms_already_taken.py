"""Whoever has been set a test before forms were crossed goes on with A before and B after."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_the_order(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    with_tests = (
        apps.get_model("classroom", "ExamItem").objects.using(database).values("assignment")
    )
    people = apps.get_model("classroom", "Attendance").objects.using(database)
    people.filter(assignment__in=with_tests).update(first_form="A")


class Migration(migrations.Migration):
    dependencies = [("classroom", "0006_crossed_forms")]
    operations = [migrations.RunPython(keep_the_order, migrations.RunPython.noop)]
