"""A class becomes a group with more to it, and one table says who is here."""

import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0024_note_deadlines_lengths")]

    operations = [
        migrations.RemoveConstraint("member", "one_place_in_a_class"),
        migrations.RemoveConstraint("entrant", "one_entry_a_night"),
        migrations.RenameModel("Classroom", "Group"),
        migrations.RenameField("member", "classroom", "group"),
        migrations.RenameField("member", "teaches", "is_organiser"),
        migrations.RenameField("tournament", "classroom", "group"),
        migrations.RenameField("tournament", "options", "match_options"),
        migrations.RenameField("entrant", "night", "tournament"),
        migrations.RenameField("pairing", "night", "tournament"),
        migrations.AddConstraint(
            "member", models.UniqueConstraint("group", "user", name="one_place_in_a_group")
        ),
        migrations.AddConstraint(
            "entrant", models.UniqueConstraint("tournament", "user", name="one_entry_each")
        ),
        migrations.CreateModel(
            "Classroom",
            [
                (
                    "group_ptr",
                    models.OneToOneField(
                        "games.Group", models.CASCADE, primary_key=True, related_name="+"
                    ),
                ),
                ("pupil_code", models.CharField(blank=True, db_index=True, max_length=8)),
                ("teacher_code", models.CharField(blank=True, db_index=True, max_length=16)),
                ("plays_anyone", models.BooleanField(default=False)),
            ],
            # Under its old name, its indexes would collide with those that the group's table kept.
            options={"db_table": "classes_classroom"},
        ),
        migrations.AddField(
            "card",
            "member",
            models.OneToOneField("games.Member", models.SET_NULL, null=True, related_name="card"),
        ),
        migrations.AddField(
            "importbatch", "due_at", models.DateTimeField(db_index=True, null=True)
        ),
        migrations.AddField("tournament", "minutes", models.PositiveSmallIntegerField(default=0)),
        migrations.AddField("round", "began_at", models.DateTimeField(blank=True, null=True)),
        migrations.CreateModel(
            "Presence",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        settings.AUTH_USER_MODEL, models.CASCADE, related_name="presences"
                    ),
                ),
                ("place", models.CharField(help_text="The topic of its events.", max_length=32)),
                (
                    "server",
                    models.CharField(blank=True, help_text="Empty for a request.", max_length=16),
                ),
                (
                    "attention",
                    models.CharField(
                        choices=[
                            ("looking", "Looking"),
                            ("program", "Program"),
                            ("hidden", "Hidden"),
                            ("silent", "Silent"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "since",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="But for short breaks."
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(blank=True, help_text="When last attentive.", null=True),
                ),
                (
                    "until",
                    models.DateTimeField(
                        blank=True,
                        help_text="Unless its server renews it. Empty once they have left.",
                        null=True,
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(
                        models.F("server"),
                        condition=models.Q(("until__isnull", False)),
                        name="presence_open",
                    )
                ],
                "constraints": [
                    models.UniqueConstraint(fields=("place", "user", "server"), name="one_presence")
                ],
            },
        ),
    ]
