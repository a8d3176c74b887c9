"""The core's migrations made these tables, so this only declares them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0028_hand_tables_to_apps"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="ImportBatch",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        ("size", models.CharField(blank=True, max_length=5)),
                        ("own_seat", models.CharField(blank=True, max_length=10)),
                        ("own_name", models.CharField(blank=True, max_length=100)),
                        ("as_ksquares", models.BooleanField(default=False)),
                        ("language", models.CharField(max_length=16)),
                        (
                            "sender",
                            models.CharField(
                                blank=True,
                                help_text="A keyed hash of its address, for the quota.",
                                max_length=40,
                            ),
                        ),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "due_at",
                            models.DateTimeField(
                                blank=True,
                                db_index=True,
                                help_text="When a server may work on it.",
                                null=True,
                            ),
                        ),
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
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
                            ),
                        ),
                        (
                            "fingerprint",
                            models.CharField(
                                db_index=True, help_text="Of its lines.", max_length=32
                            ),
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
                            "names_as_read",
                            models.JSONField(
                                blank=True,
                                default=list,
                                help_text="If they have been corrected since.",
                            ),
                        ),
                        (
                            "weight",
                            models.PositiveIntegerField(
                                default=0, help_text="In lines, for the quota."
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
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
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
                            models.TextField(
                                blank=True, help_text="Why it failed, or what was doubtful."
                            ),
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
                                to="archive.importbatch",
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("batch"), models.F("number"), name="one_game_a_number"
                            )
                        ],
                    },
                ),
            ]
        )
    ]
