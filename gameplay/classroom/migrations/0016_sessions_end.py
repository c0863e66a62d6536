"""Stored sessions get what they need in order to end, and the new default for showing answers."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F
from django.db.models.functions import Coalesce
from django.utils import timezone


def update_sessions(apps: Apps, editor: BaseDatabaseSchemaEditor) -> None:
    sessions = apps.get_model("classroom", "Assignment").objects.using(editor.connection.alias)
    # It cannot be told from a choice. Where a test has closed, the two mean the same.
    sessions.filter(shows_answers="at-once").update(shows_answers="at-close")
    live = sessions.filter(place="live")
    live.update(active_at=Coalesce("closes_at", "bell_at", "opens_at"))
    # A game that was in play at the upgrade goes on.
    playing = live.filter(stage="game", sittings__table__finished_at=None)
    live.filter(pk__in=playing.values("pk")).update(active_at=timezone.now())
    ended = live.filter(stage="ended")
    ended.update(ended_from="lessons")
    ended.filter(game__gt=0).update(ended_from="game")
    ended.filter(has_posttest=True).update(ended_from="posttest")
    students = apps.get_model("classroom", "Student").objects.using(editor.connection.alias)
    listed = students.filter(has_left=False)
    # Any paper mark used to end a session. One that most of its class has stays ended.
    for session in live.filter(stage="lobby", school_class__isnull=False):
        marked = session.entered_marks.filter(paper_right__isnull=False).count()
        if 2 * marked > listed.filter(school_class=session.school_class_id).count():
            on_paper = sessions.filter(pk=session.pk)
            on_paper.update(stage="ended", ended_from="lobby", closes_at=F("opens_at"))


class Migration(migrations.Migration):
    dependencies = [("classroom", "0015_standings")]
    operations = [migrations.RunPython(update_sessions, migrations.RunPython.noop)]
