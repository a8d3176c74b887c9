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
                    name="StaffAction",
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
                            "staff",
                            models.CharField(
                                blank=True, help_text="Empty for a command.", max_length=30
                            ),
                        ),
                        ("player", models.CharField(max_length=30)),
                        (
                            "action",
                            models.CharField(
                                choices=[
                                    ("rename", "Renamed"),
                                    ("ban", "Banned"),
                                    ("lift", "Ban lifted"),
                                    ("void", "Points voided"),
                                    ("dismiss", "Reports dismissed"),
                                ],
                                max_length=10,
                            ),
                        ),
                        ("detail", models.CharField(blank=True, max_length=100)),
                        ("done_at", models.DateTimeField(default=django.utils.timezone.now)),
                    ],
                ),
                migrations.CreateModel(
                    name="Report",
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
                            "name",
                            models.CharField(help_text="As the reporter saw it.", max_length=30),
                        ),
                        ("match_code", models.CharField(blank=True, max_length=8)),
                        (
                            "reason",
                            models.CharField(
                                choices=[
                                    (
                                        "name",
                                        "Their name is offensive, or passes for somebody else",
                                    ),
                                    ("cheating", "They cheat, or farm points"),
                                    ("other", "Something else"),
                                ],
                                max_length=10,
                            ),
                        ),
                        ("note", models.CharField(blank=True, max_length=500)),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "reporter",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="reports_made",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="reports",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                    options={
                        "constraints": [
                            models.UniqueConstraint(
                                models.F("reporter"),
                                models.F("user"),
                                models.F("reason"),
                                name="one_report",
                            )
                        ],
                    },
                ),
            ]
        )
    ]
