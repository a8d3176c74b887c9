from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0020_void_matches_in_play"),
    ]

    operations = [
        migrations.AddField(
            model_name="pushsubscription",
            name="session_key",
            field=models.CharField(
                blank=True,
                db_index=True,
                help_text="It ends with this session. With none, it waits for its browser's next visit.",
                max_length=40,
            ),
        ),
    ]
