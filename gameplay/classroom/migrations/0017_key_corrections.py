"""Teachers are offered the keys that their colleagues have corrected."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0016_sessions_end"),
    ]

    operations = [
        migrations.CreateModel(
            name="KeyCorrection",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("lineage", models.CharField(max_length=64, unique=True)),
                ("answer", models.JSONField()),
                ("explanation", models.JSONField(null=True)),
                (
                    "declined_in",
                    models.ManyToManyField(related_name="+", to="classroom.assignment"),
                ),
            ],
        ),
    ]
