"""Apart from 0013, since PostgreSQL may refuse to alter a table whose rows it has just changed."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("classroom", "0013_activities")]

    operations = [
        migrations.RemoveField("assignment", "is_for_teams"),
        migrations.RemoveField("assignment", "is_later_test"),
        migrations.RemoveField("assignment", "is_review"),
    ]
