from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("learning", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="learner",
            name="avatar",
            field=models.SlugField(blank=True, db_index=False, max_length=30),
        ),
    ]
