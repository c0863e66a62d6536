import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0001_initial"),
        ("tables", "0002_lobby_url_unindexed"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="held_for",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="held_seats",
                to="learning.learner",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_companion",
            field=models.BooleanField(default=False),
        ),
    ]
