import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_note_imported_games"),
    ]

    operations = [
        migrations.AlterModelTable("clubnight", "games_clubnight"),
        migrations.RenameModel("ClubNight", "Tournament"),
        migrations.AddField(
            model_name="entrant",
            name="by_api",
            field=models.BooleanField(
                default=False, help_text="With no page, they count as present."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="place",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="On the podium.", null=True
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="seed",
            field=models.PositiveSmallIntegerField(blank=True, help_text="From 1.", null=True),
        ),
        migrations.AddField(
            model_name="pairing",
            name="awarded",
            field=models.PositiveSmallIntegerField(
                blank=True, help_text="The seat that won an unplayed one.", null=True
            ),
        ),
        migrations.AddField(
            model_name="pairing",
            name="round",
            field=models.PositiveSmallIntegerField(default=0, help_text="A club night has only 0."),
        ),
        migrations.AddField(
            model_name="pairing",
            name="unplayed",
            field=models.BooleanField(
                default=False, help_text="A bye, a walkover, or a match that nobody began."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="cycles",
            field=models.PositiveSmallIntegerField(default=1, help_text="Of a round robin."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="due_at",
            field=models.DateTimeField(
                blank=True, help_text="When the first or the next round is paired.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="ended_early",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="finished",
            field=models.BooleanField(
                default=False, help_text="The last match is over, and the places are given."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="format",
            field=models.CharField(
                choices=[
                    ("club", "Club night"),
                    ("swiss", "Swiss"),
                    ("knockout", "Knock-out"),
                    ("round_robin", "Round robin"),
                ],
                default="club",
                max_length=12,
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="listed",
            field=models.BooleanField(default=False, help_text="Shown in the lobby."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="options",
            field=models.JSONField(
                blank=True,
                default=dict,
                help_text="For each match. A club night has only the three above.",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="pause_seconds",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="tournament",
            name="round",
            field=models.PositiveSmallIntegerField(default=0, help_text="The latest to be paired."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rounds",
            field=models.PositiveSmallIntegerField(default=0, help_text="At most."),
        ),
        migrations.AlterField(
            model_name="match",
            name="mode",
            field=models.CharField(
                choices=[
                    ("private", "Friend"),
                    ("quick", "Quick match"),
                    ("computer", "Computer"),
                    ("local", "Same device"),
                    ("club", "Club night"),
                    ("tournament", "Tournament"),
                    ("imported", "Imported"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="pairing",
            name="match",
            field=models.OneToOneField(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="pairing",
                to="games.match",
            ),
        ),
        migrations.AlterField(
            model_name="pairing",
            name="second",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="games.entrant",
            ),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="ends_at",
            field=models.DateTimeField(
                blank=True,
                db_index=True,
                help_text="When pairing stops, once that is known.",
                null=True,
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
    ]
