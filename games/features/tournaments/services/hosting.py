"""Setting a tournament up, and calling it off."""

import time
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.db.models import F, Q
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.groups.models import MAX_TITLE, Group
from games.features.tournaments import limits
from games.features.tournaments.formats import FORMATS
from games.features.tournaments.models import Tournament
from games.features.tournaments.queries import require_host
from games.features.tournaments.services import boards
from games.features.tournaments.services.locking import BREATH_SECONDS, announce, locked_tournament
from games.models import User
from games.runtime.limits import is_repeat, was_noted
from games.runtime.refusals import Malformed
from games.services import names
from games.services.locking import exclusive, writing
from games.services.options import Options

FURTHEST_START = timedelta(days=365)
KEEP_UNSTARTED = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Plan:
    """`rounds` is for a Swiss and `cycles` for a round robin. Raises `Malformed`."""

    format: str = "swiss"
    options: Options = field(default_factory=lambda: Options(rounds_to_win=1))
    rounds: int = limits.USUAL_ROUNDS
    cycles: int = 1
    pause_seconds: int = 15
    starts_at: datetime | None = None

    def __post_init__(self) -> None:
        now = timezone.now()
        if (rules := FORMATS.get(self.format)) is None:
            raise Malformed(_("The format is swiss, knockout or round_robin."))
        if "rounds" in rules.settings and not 1 <= self.rounds <= limits.MAX_ROUNDS:
            raise Malformed(_("A Swiss has 1 to %(most)d rounds.") % {"most": limits.MAX_ROUNDS})
        self.options.within(rules.mode)  # which refuses a third seat
        if self.cycles not in (1, 2):
            raise Malformed(_("In a round robin, players meet once or twice."))
        if not 0 <= self.pause_seconds <= limits.MAX_PAUSE_SECONDS:
            raise Malformed(_("The pause between rounds is at most a week."))
        if self.starts_at and not now < self.starts_at <= now + FURTHEST_START:
            raise Malformed(_("The start must be in the future, and within a year."))


def create(host: User, title: str, plan: Plan, group: Group | None = None) -> Tournament:
    if host.is_private and plan.options.listed:
        raise Malformed(_("A pupil’s account stays out of public tournaments."))
    settings = FORMATS[plan.format].settings
    tournament = Tournament(
        host=host,
        title=names.checked_title(title, MAX_TITLE),
        group=group,
        format=plan.format,
        rounds=plan.rounds if "rounds" in settings else 0,
        cycles=plan.cycles if "cycles" in settings else 1,
        pause_seconds=plan.pause_seconds,
        due_at=plan.starts_at,
    )
    tournament.options = plan.options
    limits.NEW_TOURNAMENTS.spend(host.pk)
    with writing():
        tournament.save()
        announce(tournament)
    return tournament


def create_once(host: User, title: str, plan: Plan, press: str) -> Tournament:
    """A second request from the same press finds the event that the first one made."""
    with exclusive(f"hosting {host.pk}"):
        latest = Tournament.objects.filter(host=host).order_by("pk").last()
        if press and latest and was_noted(press, latest.code):
            return latest
        tournament = create(host, title, plan)
        is_repeat(press, tournament.code)
        return tournament


def end(tournament: Tournament, user_id: int | None) -> None:
    """Pairing stops. Matches in which somebody has drawn go on, and count."""
    require_host(tournament, user_id)
    call_off(tournament)


def call_off(tournament: Tournament) -> None:
    """If a restart cuts this short, the director cancels the remaining boards."""
    with locked_tournament(tournament.pk) as tournament:
        if not tournament.is_over:
            tournament.ends_at, tournament.due_at = timezone.now(), None
            tournament.ended_early = True
            tournament.save()
    for code in boards.untouched(tournament):
        boards.cancel(code)
        time.sleep(BREATH_SECONDS)


def forget_host(user: User) -> None:
    """What cannot go on without them ends."""
    for tournament in user.hosted_tournaments.filter(round=0):
        call_off(tournament)


def give_back(since: datetime, until: datetime) -> None:
    """An outage does not shorten a timed one."""
    timed = Tournament.objects.filter(round=0, finished=False, ended_early=False)
    timed.filter(ends_at__gt=since).update(ends_at=F("ends_at") + (until - since))


def forget_unstarted(now: datetime) -> None:
    cutoff = now - KEEP_UNSTARTED
    unstarted = Tournament.objects.filter(ends_at=None, round=0, created_at__lt=cutoff)
    stale = unstarted.filter(Q(due_at=None) | Q(due_at__lt=cutoff))
    for tournament in stale:
        with writing():
            stale.filter(pk=tournament.pk).delete()
