import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0003_owners_of_guided_games"),
        ("tables", "0003_held_seats_and_companions"),
    ]

    operations = [
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("digest", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("location", models.TextField(blank=True)),
                ("cookies", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="assignment",
            name="number",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="attendance",
            name="resits",
            field=models.JSONField(default=list),
        ),
        migrations.AddField(
            model_name="room",
            name="rematch",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="classroom.room",
            ),
        ),
        migrations.AlterField(
            model_name="room",
            name="table",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="room",
                to="tables.table",
            ),
        ),
    ]
