from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0013_classes"),
    ]

    operations = [
        migrations.AddField(
            model_name="importbatch",
            name="sender",
            field=models.CharField(
                blank=True, help_text="A keyed hash of its address, for the quota.", max_length=40
            ),
        ),
        migrations.AddField(
            model_name="importedgame",
            name="names_as_read",
            field=models.JSONField(
                blank=True, default=list, help_text="If they have been corrected since."
            ),
        ),
        migrations.AddField(
            model_name="importedgame",
            name="weight",
            field=models.PositiveIntegerField(default=0, help_text="In lines, for the quota."),
        ),
    ]
