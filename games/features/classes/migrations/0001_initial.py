"""The core's migrations made these tables, so this only declares them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.classes


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0028_hand_tables_to_apps"),
        ("groups", "0001_initial"),
    ]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.CreateModel(
                    name="Classroom",
                    fields=[
                        (
                            "group_ptr",
                            models.OneToOneField(
                                auto_created=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                parent_link=True,
                                primary_key=True,
                                serialize=False,
                                to="groups.group",
                            ),
                        ),
                        (
                            "pupil_code",
                            models.CharField(
                                blank=True,
                                db_index=True,
                                help_text="Lets an account join.",
                                max_length=8,
                            ),
                        ),
                        (
                            "teacher_code",
                            models.CharField(
                                blank=True,
                                db_index=True,
                                help_text="Lets one more teacher in.",
                                max_length=16,
                            ),
                        ),
                        (
                            "plays_anyone",
                            models.BooleanField(
                                default=False,
                                help_text="The accounts that it made may play outside it.",
                            ),
                        ),
                    ],
                    bases=("groups.group",),
                ),
                migrations.CreateModel(
                    name="Card",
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
                            "secret",
                            models.CharField(
                                default=games.models.classes.new_secret, max_length=16, unique=True
                            ),
                        ),
                        (
                            "released",
                            models.BooleanField(
                                default=False,
                                help_text="The account is the pupil's to claim, and outlives the class.",
                            ),
                        ),
                        (
                            "member",
                            models.OneToOneField(
                                blank=True,
                                help_text="Their place in the class that made the account.",
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="card",
                                to="groups.member",
                            ),
                        ),
                        (
                            "user",
                            models.OneToOneField(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="card",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Homework",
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
                        ("title", models.CharField(max_length=60)),
                        ("set_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("due_at", models.DateTimeField()),
                        (
                            "classroom",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="homework",
                                to="classes.classroom",
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Task",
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
                            "kind",
                            models.CharField(
                                choices=[
                                    ("lesson", "Lesson"),
                                    ("puzzle", "Puzzle"),
                                    ("level", "Level"),
                                ],
                                max_length=10,
                            ),
                        ),
                        (
                            "key",
                            models.CharField(
                                help_text="A position's, as in `Solved`, or a level's.",
                                max_length=90,
                            ),
                        ),
                        (
                            "homework",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tasks",
                                to="classes.homework",
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Try",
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
                            "lines",
                            models.TextField(
                                blank=True, help_text="Line numbers in order, with spaces between."
                            ),
                        ),
                        ("is_right", models.BooleanField(default=False)),
                        ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "member",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tries",
                                to="groups.member",
                            ),
                        ),
                        (
                            "task",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tries",
                                to="classes.task",
                            ),
                        ),
                    ],
                    options={
                        "verbose_name_plural": "tries",
                    },
                ),
            ]
        )
    ]
