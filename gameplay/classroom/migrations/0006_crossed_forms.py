import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("classroom", "0005_number_homework"),
    ]

    operations = [
        migrations.AddField(
            model_name="assignment",
            name="shows_answers",
            field=models.CharField(
                choices=[
                    ("at-once", "As soon as they finish"),
                    ("at-close", "When the test has closed for everyone"),
                    ("never", "Never: only their mark"),
                ],
                default="at-once",
                max_length=10,
                verbose_name="students see the answers",
            ),
        ),
        migrations.AddField(
            model_name="attendance",
            name="first_form",
            field=models.CharField(blank=True, choices=[("A", "A"), ("B", "B")], max_length=1),
        ),
        migrations.AddField(
            model_name="examanswer",
            name="form",
            field=models.CharField(blank=True, choices=[("A", "A"), ("B", "B")], max_length=1),
        ),
        migrations.AlterField(
            model_name="assignment",
            name="test_length",
            field=models.PositiveSmallIntegerField(
                default=12,
                validators=[
                    django.core.validators.MinValueValidator(1),
                    django.core.validators.MaxValueValidator(40),
                ],
                verbose_name="questions in each test",
            ),
        ),
    ]
