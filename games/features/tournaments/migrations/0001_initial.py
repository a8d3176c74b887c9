"""The core's migrations made these tables, so this only declares them."""

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match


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
                    name="Entrant",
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
                        ("name", models.CharField(blank=True, max_length=30)),
                        (
                            "attendance",
                            models.CharField(
                                choices=[("in", "In"), ("left", "Left"), ("removed", "Removed")],
                                default="in",
                                max_length=10,
                            ),
                        ),
                        (
                            "by_api",
                            models.BooleanField(
                                default=False, help_text="With no page, they count as present."
                            ),
                        ),
                        (
                            "seed",
                            models.PositiveSmallIntegerField(
                                blank=True, help_text="From 1.", null=True
                            ),
                        ),
                        (
                            "place",
                            models.PositiveSmallIntegerField(
                                blank=True, help_text="On the podium.", null=True
                            ),
                        ),
                        (
                            "user",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="entries",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Tournament",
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
                            "code",
                            models.CharField(
                                default=games.models.match.new_code, max_length=8, unique=True
                            ),
                        ),
                        ("title", models.CharField(blank=True, max_length=60)),
                        (
                            "format",
                            models.CharField(help_text="A key of `FORMATS`.", max_length=12),
                        ),
                        (
                            "listed",
                            models.BooleanField(
                                default=False, help_text="Shown in the lobby, with its boards."
                            ),
                        ),
                        (
                            "match_options",
                            models.JSONField(
                                blank=True, default=dict, help_text="But for `listed`."
                            ),
                        ),
                        (
                            "rounds",
                            models.PositiveSmallIntegerField(default=0, help_text="At most."),
                        ),
                        (
                            "cycles",
                            models.PositiveSmallIntegerField(
                                default=1, help_text="Of a round robin."
                            ),
                        ),
                        (
                            "minutes",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="Of a club night."
                            ),
                        ),
                        ("pause_seconds", models.PositiveIntegerField(default=0)),
                        (
                            "round",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="The latest to be paired."
                            ),
                        ),
                        ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                        (
                            "due_at",
                            models.DateTimeField(
                                blank=True,
                                help_text="When the first or the next round is paired.",
                                null=True,
                            ),
                        ),
                        (
                            "ends_at",
                            models.DateTimeField(
                                blank=True,
                                db_index=True,
                                help_text="When pairing stops, once that is known.",
                                null=True,
                            ),
                        ),
                        ("ended_early", models.BooleanField(default=False)),
                        (
                            "finished",
                            models.BooleanField(
                                default=False,
                                help_text="The last match is over, and the places are given.",
                            ),
                        ),
                        (
                            "group",
                            models.ForeignKey(
                                blank=True,
                                help_text="Only its members see the tournament, and all its organisers are hosts.",
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="tournaments",
                                to="groups.group",
                            ),
                        ),
                        (
                            "host",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.SET_NULL,
                                related_name="hosted_tournaments",
                                to=settings.AUTH_USER_MODEL,
                            ),
                        ),
                    ],
                ),
                migrations.CreateModel(
                    name="Pairing",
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
                            "round",
                            models.PositiveSmallIntegerField(
                                default=0, help_text="A club night has only 0."
                            ),
                        ),
                        (
                            "unplayed",
                            models.BooleanField(
                                default=False,
                                help_text="A bye, a walkover, or a match that nobody began.",
                            ),
                        ),
                        (
                            "awarded",
                            models.PositiveSmallIntegerField(
                                blank=True,
                                help_text="The seat that won an unplayed one.",
                                null=True,
                            ),
                        ),
                        (
                            "first",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="tournaments.entrant",
                            ),
                        ),
                        (
                            "match",
                            models.OneToOneField(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="pairing",
                                to="games.match",
                            ),
                        ),
                        (
                            "second",
                            models.ForeignKey(
                                blank=True,
                                null=True,
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="+",
                                to="tournaments.entrant",
                            ),
                        ),
                        (
                            "tournament",
                            models.ForeignKey(
                                on_delete=django.db.models.deletion.CASCADE,
                                related_name="pairings",
                                to="tournaments.tournament",
                            ),
                        ),
                    ],
                ),
                migrations.AddField(
                    model_name="entrant",
                    name="tournament",
                    field=models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="tournaments.tournament",
                    ),
                ),
                migrations.AddIndex(
                    model_name="tournament",
                    index=models.Index(
                        models.F("format"),
                        condition=models.Q(("finished", False)),
                        name="tournament_unfinished",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="pairing",
                    constraint=models.UniqueConstraint(
                        models.F("round"),
                        models.F("first"),
                        condition=models.Q(("round__gt", 0)),
                        name="once_first_in_a_round",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="pairing",
                    constraint=models.UniqueConstraint(
                        models.F("round"),
                        models.F("second"),
                        condition=models.Q(("round__gt", 0)),
                        name="once_second_in_a_round",
                    ),
                ),
                migrations.AddConstraint(
                    model_name="entrant",
                    constraint=models.UniqueConstraint(
                        models.F("tournament"), models.F("user"), name="one_entry_each"
                    ),
                ),
            ]
        )
    ]
