import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_chosen_language"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="taken_over_at",
            field=models.PositiveSmallIntegerField(
                blank=True,
                help_text="If it tries a position again: the lines it began with.",
                null=True,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="tried_from",
            field=models.ForeignKey(
                blank=True,
                help_text="The match in which those lines were drawn.",
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="games.match",
            ),
        ),
        migrations.AddField(
            model_name="storedreview",
            name="is_wanted",
            field=models.BooleanField(
                default=True, help_text="If not, it is skimmed in idle time."
            ),
        ),
        migrations.AddField(
            model_name="storedreview",
            name="slips",
            field=models.JSONField(
                blank=True, help_text="The proved mistakes, for summing.", null=True
            ),
        ),
        migrations.AddField(
            model_name="storedreview",
            name="tries",
            field=models.PositiveSmallIntegerField(default=0, help_text="At its next stretch."),
        ),
        migrations.CreateModel(
            name="ImportBatch",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("size", models.CharField(blank=True, max_length=5)),
                ("own_seat", models.CharField(blank=True, max_length=10)),
                ("own_name", models.CharField(blank=True, max_length=100)),
                ("as_ksquares", models.BooleanField(default=False)),
                ("language", models.CharField(max_length=16)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="import_batches",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "import batches",
            },
        ),
        migrations.CreateModel(
            name="ImportedGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "fingerprint",
                    models.CharField(db_index=True, help_text="Of its lines.", max_length=32),
                ),
                (
                    "is_own",
                    models.BooleanField(
                        default=False,
                        help_text="The importer is the player in whose seat they sit.",
                    ),
                ),
                (
                    "tags",
                    models.JSONField(
                        blank=True, default=dict, help_text="Its date, event and the like."
                    ),
                ),
                (
                    "other_reading",
                    models.TextField(
                        blank=True, help_text="The record that the file may have been."
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="BatchGame",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                (
                    "file",
                    models.CharField(
                        blank=True, help_text="Its file's name in a ZIP.", max_length=100
                    ),
                ),
                ("text", models.TextField(blank=True)),
                (
                    "fate",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("imported", "Imported"),
                            ("known", "Known"),
                            ("failed", "Failed"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "remark",
                    models.TextField(blank=True, help_text="Why it failed, or what was doubtful."),
                ),
                (
                    "match",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "batch",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="games",
                        to="games.importbatch",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        models.F("number"),
                        condition=models.Q(("fate", "waiting")),
                        name="game_waiting",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(
                        models.F("batch"), models.F("number"), name="one_game_a_number"
                    )
                ],
            },
        ),
        migrations.CreateModel(
            name="Thought",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        help_text="Its lines and its score.", max_length=100, unique=True
                    ),
                ),
                ("game", models.JSONField(help_text="One way to reach it.")),
                (
                    "verdict",
                    models.JSONField(blank=True, help_text="With the mover as seat 0.", null=True),
                ),
                ("lines", models.JSONField(blank=True, default=list)),
                (
                    "is_settled",
                    models.BooleanField(default=False, help_text="At least the result is proved."),
                ),
                (
                    "spent",
                    models.PositiveIntegerField(
                        default=0, help_text="Milliseconds, since it was asked."
                    ),
                ),
                ("asked_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "due_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When a server may work on it. Empty once done.",
                        null=True,
                    ),
                ),
                (
                    "round",
                    models.ForeignKey(
                        blank=True,
                        help_text="Whose review should learn of a proof.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="games.round",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        models.F("asked_at"),
                        condition=models.Q(("due_at__isnull", False)),
                        name="thought_due",
                    )
                ],
            },
        ),
    ]
