from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0008_saved_tests"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="is_challenge",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="assignment",
            name="is_for_teams",
            field=models.BooleanField(default=False),
        ),
    ]
