"""One column says which activity a session is, and `kind` is called its place."""

from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def name_activities(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sessions = apps.get_model("classroom", "Assignment").objects.using(editor.connection.alias)
    for key, settings in (
        ("quiz", {"games": 0, "has_pretest": False, "has_posttest": True}),
        ("games", {"games__gt": 0, "has_pretest": False, "has_posttest": False}),
        ("teams", {"is_for_teams": True}),
        ("later-test", {"is_later_test": True}),
        ("daily-review", {"is_review": True}),
    ):
        sessions.filter(**settings).update(activity_key=key)


class Migration(migrations.Migration):
    dependencies = [("classroom", "0012_levels")]

    operations = [
        migrations.RenameField("assignment", "kind", "place"),
        migrations.AlterField(
            "assignment", "stage", models.CharField(default="lobby", max_length=10)
        ),
        migrations.AddField(
            "assignment", "activity_key", models.CharField(default="lesson", max_length=20)
        ),
        migrations.RunPython(name_activities, migrations.RunPython.noop),
    ]
