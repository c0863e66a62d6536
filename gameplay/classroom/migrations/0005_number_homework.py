from collections import Counter

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def number_homework(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sessions = apps.get_model("classroom", "Assignment").objects.using(editor.connection.alias)
    so_far: Counter[int | None] = Counter()
    for homework in sessions.filter(kind="homework").order_by("pk"):
        so_far[homework.school_class_id] += 1
        sessions.filter(pk=homework.pk).update(number=so_far[homework.school_class_id])


class Migration(migrations.Migration):
    dependencies = [("classroom", "0004_receipts_resits_and_rematches")]
    operations = [migrations.RunPython(number_homework, migrations.RunPython.noop)]
