from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tables", "0001_initial"),
    ]

    operations = [
        migrations.AlterField(
            model_name="table",
            name="lobby_url",
            field=models.CharField(blank=True, max_length=200),
        ),
    ]
