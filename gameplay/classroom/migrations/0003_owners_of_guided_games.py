"""Release 0.1.0 tied a lobby's guided games to their session only by the lobby's address."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def store_owners(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    database = editor.connection.alias
    sessions = apps.get_model("classroom", "Assignment").objects.using(database)
    lobbies = {f"/class/{pk}/": pk for pk in sessions.values_list("pk", flat=True)}
    guided = apps.get_model("tables", "Table").objects.using(database).exclude(guide_step=None)
    rehearsal = apps.get_model("classroom", "Rehearsal")
    rehearsal.objects.using(database).bulk_create(
        rehearsal(table_id=table, assignment_id=lobbies[url])
        for table, url in guided.values_list("pk", "lobby_url")
        if url in lobbies
    )


class Migration(migrations.Migration):
    dependencies = [("classroom", "0002_rehearsals")]
    operations = [migrations.RunPython(store_owners, migrations.RunPython.noop)]
