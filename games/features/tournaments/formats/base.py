"""What a format decides. The defaults are for one that is played in rounds."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext_lazy as _

from games.features.tournaments.formats.story import Merit, Pair, Story
from games.features.tournaments.limits import MAX_ENTRANTS
from games.models import Mode

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

    from games.features.tournaments.models import Tournament


class Words(NamedTuple):
    untitled: "StrOrPromise" = _("Tournament")
    removed: "StrOrPromise" = _("The host has removed you from this tournament.")
    over: "StrOrPromise" = _("This tournament is over.")
    full: "StrOrPromise" = _("This tournament is full.")
    name_here: "StrOrPromise" = _("Name in this tournament")
    way_back: "StrOrPromise" = _("Back to the tournament")
    end_it: "StrOrPromise" = _("End the tournament?")
    no_boards: "StrOrPromise" = _("Boards appear here when the round opens.")
    file_name: str = "tournament"


class Step(NamedTuple):
    """The tournament's columns to change, and the pairings to store with them."""

    changes: dict[str, Any]
    pairs: Sequence[Pair] = ()


class Format:
    key: str
    name: "StrOrPromise"
    note: "StrOrPromise"
    words = Words()
    mode = Mode.TOURNAMENT
    capacity = MAX_ENTRANTS
    # Which of `rounds`, `cycles` and `minutes` it reads.
    settings: tuple[str, ...] = ()
    seed_order: tuple[str, ...] = ("-user__rating", "pk")
    takes_latecomers = False
    needs_presence = False  # or whoever is paired and does not come loses
    has_places_if_ended_early = True
    # A "bracket", or a cross-table whose columns are "rounds" or "opponents".
    chart = "rounds"
    shows_score = True  # or else wins and losses
    # The names of a merit's figures that deserve a column, with their places in it.
    tie_breaks: tuple[tuple["StrOrPromise", int], ...] = ()

    @property
    def is_timed(self) -> bool:
        """Its host says for how long, and on which board, when starting it."""
        return "minutes" in self.settings

    def round_count(self, players: int, asked: int, cycles: int) -> int:
        return asked

    def pairs(self, story: Story) -> list[Pair]:
        """Who plays next."""
        raise NotImplementedError

    def merits(self, story: Story) -> dict[int, Merit]:
        raise NotImplementedError

    def coming(self, story: Story) -> dict[int, list[int]]:
        """Whom each player may meet in the round after this one, where that is known."""
        return {}

    def is_out(self, merit: Merit, played: int) -> bool:
        return False

    def why_not_start(self, tournament: "Tournament", players: int) -> "StrOrPromise":
        return _("A tournament needs at least two players.") if players < 2 else ""

    def next_step(self, tournament: "Tournament", story: Story, now: datetime) -> Step | None:
        """None while there is nothing to do. It is asked once the start is due."""
        if story.playing:
            return None
        rounds = tournament.rounds
        if not tournament.round:
            rounds = self.round_count(len(story.seeds), rounds, tournament.cycles)
        if not (pairs := self.pairs(story) if tournament.round < rounds else []):
            return Step({"ends_at": now, "due_at": None})
        if story.had_boards and tournament.pause_seconds and not tournament.due_at:
            return Step({"due_at": now + timedelta(seconds=tournament.pause_seconds)})
        return Step({"round": tournament.round + 1, "rounds": rounds, "due_at": None}, pairs)
