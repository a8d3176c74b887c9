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
                    name="PuzzleRating",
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
                        ("rating", models.FloatField()),
                        ("deviation", models.FloatField()),
                        ("volatility", models.FloatField(default=0.06)),
                        ("number", models.PositiveIntegerField(unique=True)),
                    ],
                    options={
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="SolverRating",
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
                        ("rating", models.FloatField()),
                        ("deviation", models.FloatField()),
                        ("volatility", models.FloatField(default=0.06)),
                        (
                            "user",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="solver_rating",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "abstract": False,
                    },
                ),
                migrations.CreateModel(
                    name="PuzzleDay",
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
                        ("day", models.DateField()),
                        (
                            "user",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="puzzle_days",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("user"), models.F("day"), name="one_puzzle_a_day"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="PuzzleTry",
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
                        ("number", models.PositiveIntegerField()),
                        ("was_right", models.BooleanField()),
                        (
                            "user",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="puzzle_tries",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("user"), models.F("number"), name="one_first_try"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="Solved",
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
                        ("key", models.CharField(max_length=90)),
                        ("solved_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "user",
                            models.ForeignKey(
                                db_index=False,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="solved",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("user"), models.F("key"), name="solved_once"
                            )
                        ],
                    },
                ),
                migrations.CreateModel(
                    name="StoredReview",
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
                            "verdicts",
                            models.JSONField(default=list, help_text="Last position first."),
                        ),
                        (
                            "spent",
                            models.PositiveIntegerField(
                                default=0, help_text="Milliseconds of engine time."
                            ),
                        ),
                        (
                            "due_at",
                            models.DateTimeField(
                                blank=True,
                                help_text="When a server may work on it. Empty once complete.",
                                null=True,
                            ),
                        ),
                        (
                            "turning_ply",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                help_text="The turning point, if it is proved.",
                                null=True,
                            ),
                        ),
                        ("turning_seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                        (
                            "slips",
                            models.JSONField(
                                blank=True, help_text="The proved mistakes, for summing.", null=True
                            ),
                        ),
                        (
                            "is_wanted",
                            models.BooleanField(
                                default=True, help_text="If not, it is skimmed in idle time."
                            ),
                        ),
                        (
                            "tries",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="At its next stretch."
                            ),
                        ),
                        (
                            "round",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="review",
                                to="games.round",
                            ),
                        ),
                    ],
                    options={
                        "indexes": [
                            models.Index(
                                models.F("spent"),
                                condition=models.Q(("due_at__isnull", False)),
                                name="review_due",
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
                                auto_created=True,
                                primary_key=True,
                                serialize=False,
                                verbose_name="ID",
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
                            models.JSONField(
                                blank=True, help_text="With the mover as seat 0.", null=True
                            ),
                        ),
                        ("lines", models.JSONField(blank=True, default=list)),
                        (
                            "is_settled",
                            models.BooleanField(
                                default=False, help_text="At least the result is proved."
                            ),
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
        )
    ]
