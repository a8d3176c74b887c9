"""A tournament at one moment, read once for any number of pages."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Any

from django.utils import timezone
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.features.tournaments.display import charts, wording
from games.features.tournaments.formats.story import Story
from games.features.tournaments.models import Attendance, Entrant, Tournament
from games.features.tournaments.queries import entrants_of, on_the_page
from games.features.tournaments.standings import Game, Line, games_of, standings, story_of
from games.models import Match, Presence

# A bigger field's cross-table or bracket has a page of its own, which does not update itself.
MOST_IN_A_LIVE_CHART = 32


@dataclass(frozen=True, slots=True)
class Card:
    """All that one player's own part of the page depends on. `board` is a match's code."""

    entrant: int
    sentence: str
    opponent: str = ""
    board: str = ""
    waits: bool = False
    may_return: bool = False
    has_started: bool = False


class Overview:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.games = games_of(tournament)
        self.entrants = entrants_of(tournament)
        self.lines = standings(tournament, self.games, self.entrants)
        self._lines = {line.entrant.pk: line for line in self.lines}

    @cached_property
    def terms(self) -> Match:
        """An unsaved match like the tournament's own, for the templates that describe one."""
        return Match(**self.tournament.options.columns())

    @property
    def is_live(self) -> bool:
        return not self.terms.is_slow

    @cached_property
    def is_settled(self) -> bool:
        return self.tournament.is_over and all(game.is_decided for game in self.games)

    @property
    def progress(self) -> str:
        return wording.progress(self.tournament, self.lines)

    @property
    def fresh_for(self) -> float | None:
        """Seconds until time alone changes what it shows: a start, the minutes left, a presence."""
        tournament, now = self.tournament, timezone.now()
        asking = Presence.objects.here().filter(place=tournament.topic, server="")
        moments = [tournament.due_at, *asking.order_by("until").values_list("until", flat=True)[:1]]
        waits = [(it - now).total_seconds() for it in moments if it and it > now]
        if tournament.ends_at and tournament.ends_at > now:
            waits.append((tournament.ends_at - now).total_seconds() % 60)
        return min(waits, default=None)

    @property
    def podium(self) -> list[Line]:
        return [it for it in self.lines if it.place] if self.is_settled else []

    @property
    def columns(self) -> wording.Columns:
        return wording.columns(self.tournament.rules)

    @property
    def rows(self) -> list[dict[str, Any]]:
        """The figures come as markup: a template's loop over a thousand cells is slow."""
        figures, is_live, rows = self.columns.values(), self.is_live, []
        for line in self.lines:
            is_present = line.entrant.by_api or line.entrant.user_id in self._looking
            badge, kind = wording.badge(self.tournament, line, is_present) if is_live else ("", "")
            cells = "".join(f'<td class="figure">{figure(line):d}</td>' for figure in figures)
            rows.append(
                {"pk": line.entrant.pk, "rank": line.rank, "name": str(line.entrant)}
                | {"badge": badge, "kind": kind, "figures": mark_safe(cells)}
            )
        return rows

    @property
    def has_live_chart(self) -> bool:
        return len(self.lines) <= MOST_IN_A_LIVE_CHART

    @property
    def cross_table(self) -> list[tuple[Line, list[list[tuple[charts.Result, str]]]]]:
        table = charts.cross_table(self.tournament, self.lines, self.games)
        return [
            (line, [[(it, self.name(it.opponent) or _("Bye")) for it in cell] for cell in cells])
            for line, cells in zip(self.lines, table, strict=True)
        ]

    @property
    def bracket(self) -> list[list[tuple[str, list[tuple[str, bool]]]]]:
        """Each tie's match, and each side's name and whether it went on."""
        return [
            [
                (tie.code, [(self.name(it), bool(it) and it == tie.goes_on) for it in tie.sides])
                for tie in ties
            ]
            for ties in charts.bracket(self.tournament, self.games, self._story)
        ]

    @property
    def in_play(self) -> list[tuple[str, str, str]]:
        playing = (game for game in self.games if game.code and not game.is_decided)
        return [(game.code, self.name(game.first), self.name(game.second)) for game in playing]

    def name(self, entrant_id: int | None) -> str:
        if entrant_id is None:
            return ""
        line = self._lines.get(entrant_id)
        return str(line.entrant) if line else _("Removed player")

    def card(self, entrant: Entrant) -> Card:
        tournament, own = self.tournament, self._lines.get(entrant.pk)
        board = own.playing if own else ""
        is_out = tournament.is_over or (own is not None and wording.is_knocked_out(tournament, own))
        is_in = own is not None and entrant.attendance == Attendance.IN
        return Card(
            entrant.pk,
            wording.player_sentence(tournament, entrant, own),
            self._opponent(entrant.pk) if board or (is_in and not is_out) else "",
            board,
            waits=is_in and not is_out and not board,
            may_return=entrant.attendance == Attendance.LEFT and not is_out,
            has_started=tournament.has_started,
        )

    def _opponent(self, player: int) -> str:
        """A sentence on whom the player faces now, or else next, as far as that is known."""
        game, sides = self._latest.get(player), self._coming.get(player, ())
        if game and game.second and not game.is_decided:
            other = game.second if game.first == player else game.first
            return _("Your opponent: %(name)s") % {"name": self.name(other)}
        if len(sides) == 1:
            return _("Your next opponent: %(name)s") % {"name": self.name(sides[0])}
        if sides:
            names = {"one": self.name(sides[0]), "other": self.name(sides[1])}
            return _("Your next opponent: %(one)s or %(other)s") % names
        if game and game.second is None and game.round == self.tournament.round:
            return _("You have a bye in this round, which scores 1.")
        return ""

    @cached_property
    def _latest(self) -> dict[int, Game]:
        return {player: game for game in self.games for player in game.players}

    @cached_property
    def _looking(self) -> dict[int | None, datetime]:
        return on_the_page(self.tournament)

    @cached_property
    def _story(self) -> Story:
        return story_of(self.entrants, self.games)

    @cached_property
    def _coming(self) -> dict[int, list[int]]:
        tournament = self.tournament
        return (
            tournament.rules.coming(self._story) if 0 < tournament.round < tournament.rounds else {}
        )
