import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match
import games.models.user
import games.names


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.CreateModel(
            name="Pulse",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField()),
            ],
        ),
        migrations.CreateModel(
            name="User",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password", models.CharField(max_length=128, verbose_name="password")),
                (
                    "last_login",
                    models.DateTimeField(blank=True, null=True, verbose_name="last login"),
                ),
                (
                    "is_superuser",
                    models.BooleanField(
                        default=False,
                        help_text="Designates that this user has all permissions without explicitly assigning them.",
                        verbose_name="superuser status",
                    ),
                ),
                (
                    "email",
                    models.EmailField(blank=True, max_length=254, verbose_name="email address"),
                ),
                (
                    "is_staff",
                    models.BooleanField(
                        default=False,
                        help_text="Designates whether the user can log into this admin site.",
                        verbose_name="staff status",
                    ),
                ),
                (
                    "is_active",
                    models.BooleanField(
                        default=True,
                        help_text="Designates whether this user should be treated as active. Unselect this instead of deleting accounts.",
                        verbose_name="active",
                    ),
                ),
                (
                    "date_joined",
                    models.DateTimeField(
                        default=django.utils.timezone.now, verbose_name="date joined"
                    ),
                ),
                (
                    "username",
                    models.CharField(
                        error_messages={
                            "unique": "That name is taken. Letter case makes no difference."
                        },
                        max_length=30,
                        unique=True,
                        validators=[games.names.validate_username],
                        verbose_name="name",
                    ),
                ),
                ("name_key", models.CharField(editable=False, max_length=255, unique=True)),
                ("display_name", models.CharField(blank=True, max_length=30)),
                ("is_guest", models.BooleanField(default=False)),
                ("is_bot", models.BooleanField(default=False)),
                ("email_on_turn", models.BooleanField(default=False)),
                ("rating", models.FloatField(default=1500.0)),
                ("deviation", models.FloatField(default=500.0)),
                ("volatility", models.FloatField(default=0.06)),
                ("rated_opponents", models.PositiveIntegerField(default=0)),
                (
                    "groups",
                    models.ManyToManyField(
                        blank=True,
                        help_text="The groups this user belongs to. A user will get all permissions granted to each of their groups.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.group",
                        verbose_name="groups",
                    ),
                ),
                (
                    "user_permissions",
                    models.ManyToManyField(
                        blank=True,
                        help_text="Specific permissions for this user.",
                        related_name="user_set",
                        related_query_name="user",
                        to="auth.permission",
                        verbose_name="user permissions",
                    ),
                ),
            ],
            managers=[
                ("objects", games.models.user.UserManager()),
            ],
        ),
        migrations.CreateModel(
            name="Block",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "blocked",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocked_by",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "blocker",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="blocks",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ClubNight",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.match.new_code, max_length=8, unique=True
                    ),
                ),
                ("title", models.CharField(blank=True, max_length=60)),
                ("rows", models.PositiveSmallIntegerField(default=5)),
                ("cols", models.PositiveSmallIntegerField(default=5)),
                ("turn_seconds", models.PositiveIntegerField(default=30)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "ends_at",
                    models.DateTimeField(
                        blank=True,
                        db_index=True,
                        help_text="When pairing stops. Set by the start.",
                        null=True,
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="hosted_nights",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Entrant",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
                    "seen_at",
                    models.DateTimeField(
                        blank=True, help_text="When their page last asked for a match.", null=True
                    ),
                ),
                ("waiting_since", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "night",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entrants",
                        to="games.clubnight",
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
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "code",
                    models.CharField(
                        default=games.models.match.new_code, max_length=8, unique=True
                    ),
                ),
                (
                    "mode",
                    models.CharField(
                        choices=[
                            ("private", "Friend"),
                            ("quick", "Quick match"),
                            ("computer", "Computer"),
                            ("local", "Same device"),
                            ("club", "Club night"),
                            ("imported", "Imported"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("waiting", "Waiting"),
                            ("playing", "In play"),
                            ("finished", "Finished"),
                            ("abandoned", "Abandoned"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                ("rows", models.PositiveSmallIntegerField(default=6)),
                ("cols", models.PositiveSmallIntegerField(default=6)),
                ("start", models.CharField(default="standard", max_length=10)),
                ("rounds_to_win", models.PositiveSmallIntegerField(default=3)),
                ("turn_seconds", models.PositiveIntegerField(blank=True, null=True)),
                ("alternate", models.BooleanField(default=False)),
                ("coin_flip", models.BooleanField(default=False)),
                ("rated", models.BooleanField(default=False)),
                (
                    "listed",
                    models.BooleanField(
                        default=False, help_text="Shown in the lobby and on profiles."
                    ),
                ),
                (
                    "moved_to",
                    models.CharField(
                        blank=True, help_text="Where a quick-match waiter was paired.", max_length=8
                    ),
                ),
                ("version", models.PositiveIntegerField(default=0)),
                ("round_number", models.PositiveIntegerField(default=0)),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played"),
                            ("resigned", "Resigned"),
                            ("claimed", "Claimed"),
                            ("stopped", "Stopped"),
                        ],
                        max_length=10,
                    ),
                ),
                ("due_at", models.DateTimeField(blank=True, null=True)),
                (
                    "due_for",
                    models.CharField(
                        blank=True,
                        choices=[("clock", "Clock"), ("computer", "Computer"), ("idle", "Idle")],
                        max_length=10,
                    ),
                ),
                (
                    "seen_at",
                    models.DateTimeField(
                        blank=True,
                        help_text="When a quick-match waiter was last heard from.",
                        null=True,
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "invited",
                    models.ForeignKey(
                        blank=True,
                        help_text="The only player who may take the empty seat: a challenge or a rematch.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="invitations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematch",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Pairing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "first",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.entrant",
                    ),
                ),
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairing",
                        to="games.match",
                    ),
                ),
                (
                    "night",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="pairings",
                        to="games.clubnight",
                    ),
                ),
                (
                    "second",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.entrant",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Round",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("first", models.PositiveSmallIntegerField(default=0)),
                (
                    "drawn",
                    models.TextField(
                        blank=True, help_text="Line numbers in order, with spaces between."
                    ),
                ),
                ("movers", models.TextField(blank=True, help_text="The seat that drew each line.")),
                (
                    "automatic",
                    models.TextField(blank=True, help_text="The plies that the clock drew."),
                ),
                ("owners", models.TextField(help_text="Each box's seat, or a dot.")),
                ("turn", models.PositiveSmallIntegerField(default=0)),
                ("winner", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "ending",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("played", "Played"),
                            ("resigned", "Resigned"),
                            ("claimed", "Claimed"),
                            ("stopped", "Stopped"),
                        ],
                        max_length=10,
                    ),
                ),
                ("assisted", models.BooleanField(default=False)),
                ("counts", models.BooleanField(default=False, help_text="For the leaderboard.")),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rounds",
                        to="games.match",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Line",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("ply", models.PositiveSmallIntegerField()),
                ("number", models.PositiveSmallIntegerField()),
                ("seat", models.PositiveSmallIntegerField()),
                ("automatic", models.BooleanField(default=False)),
                ("drawn_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "round",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="lines",
                        to="games.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveSmallIntegerField()),
                ("level", models.CharField(blank=True, max_length=10)),
                ("name", models.CharField(blank=True, max_length=30)),
                ("points", models.PositiveIntegerField(default=0)),
                ("timeouts", models.PositiveIntegerField(default=0, help_text="In a row.")),
                (
                    "outcome",
                    models.CharField(
                        choices=[
                            ("open", "Unfinished"),
                            ("won", "Won"),
                            ("lost", "Lost"),
                            ("undecided", "No winner"),
                            ("cancelled", "Cancelled"),
                        ],
                        default="open",
                        max_length=10,
                    ),
                ),
                (
                    "level_beaten",
                    models.CharField(blank=True, help_text="With no assistance.", max_length=10),
                ),
                ("rating_before", models.FloatField(blank=True, null=True)),
                ("rating_after", models.FloatField(blank=True, null=True)),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Solved",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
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
        ),
        migrations.CreateModel(
            name="Standing",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "opponents",
                    models.CharField(
                        choices=[
                            ("all", "All opponents"),
                            ("people", "People"),
                            ("computer", "Computer"),
                        ],
                        max_length=10,
                    ),
                ),
                ("period", models.CharField(max_length=10)),
                (
                    "table",
                    models.CharField(
                        choices=[("people", "Players"), ("bots", "Bots"), ("unlisted", "Unlisted")],
                        max_length=10,
                    ),
                ),
                ("points", models.PositiveIntegerField(default=0)),
                ("won", models.PositiveIntegerField(default=0)),
                ("played", models.PositiveIntegerField(default=0)),
                ("boxes", models.PositiveIntegerField(default=0)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="standings",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="StoredReview",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("verdicts", models.JSONField(default=list, help_text="Last position first.")),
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
                        blank=True, help_text="The turning point, if it is proved.", null=True
                    ),
                ),
                ("turning_seat", models.PositiveSmallIntegerField(blank=True, null=True)),
                (
                    "round",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="review",
                        to="games.round",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Token",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("label", models.CharField(blank=True, max_length=60)),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                models.F("is_bot"),
                models.OrderBy(models.F("rating"), descending=True),
                condition=models.Q(("rated_opponents__gte", 3)),
                name="rating_table",
            ),
        ),
        migrations.AddConstraint(
            model_name="block",
            constraint=models.UniqueConstraint(
                models.F("blocker"), models.F("blocked"), name="one_block"
            ),
        ),
        migrations.AddConstraint(
            model_name="entrant",
            constraint=models.UniqueConstraint(
                models.F("night"), models.F("user"), name="one_entry_a_night"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                models.F("due_at"), condition=models.Q(("due_at__isnull", False)), name="match_due"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(models.F("status"), models.F("mode"), name="match_status"),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_round_a_number"
            ),
        ),
        migrations.AddConstraint(
            model_name="round",
            constraint=models.UniqueConstraint(
                condition=models.Q(("ending", "")), fields=("match",), name="one_unfinished_round"
            ),
        ),
        migrations.AddConstraint(
            model_name="line",
            constraint=models.UniqueConstraint(fields=("round", "ply"), name="one_line_a_ply"),
        ),
        migrations.AddConstraint(
            model_name="line",
            constraint=models.UniqueConstraint(fields=("round", "number"), name="no_line_twice"),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                models.F("user"), models.F("outcome"), models.F("match"), name="seat_outcome"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                models.F("user"), models.F("level_beaten"), name="seat_level_beaten"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("match", "number"), name="one_player_a_seat"
            ),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("user", "match"), name="one_seat_a_player"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(("number__lte", 1)), name="two_seats"
            ),
        ),
        migrations.AddConstraint(
            model_name="solved",
            constraint=models.UniqueConstraint(
                models.F("user"), models.F("key"), name="solved_once"
            ),
        ),
        migrations.AddIndex(
            model_name="standing",
            index=models.Index(
                fields=["table", "opponents", "period", "-points", "user"], name="ranking"
            ),
        ),
        migrations.AddConstraint(
            model_name="standing",
            constraint=models.UniqueConstraint(
                fields=("user", "opponents", "period"), name="one_standing"
            ),
        ),
        migrations.AddIndex(
            model_name="storedreview",
            index=models.Index(
                models.F("spent"), condition=models.Q(("due_at__isnull", False)), name="review_due"
            ),
        ),
    ]
