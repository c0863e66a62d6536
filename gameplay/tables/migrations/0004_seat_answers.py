import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0002_avatars"),
        ("tables", "0003_held_seats_and_companions"),
    ]

    operations = [
        migrations.AddField(
            model_name="table",
            name="taught",
            field=models.JSONField(default=list),
        ),
        migrations.CreateModel(
            name="SeatAnswer",
            fields=[
                (
                    "answer",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="learning.answer",
                    ),
                ),
                ("player", models.PositiveSmallIntegerField()),
                ("round", models.PositiveSmallIntegerField(null=True)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="answers",
                        to="tables.table",
                    ),
                ),
            ],
        ),
    ]
