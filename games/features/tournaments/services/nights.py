"""What a club night's host and players do. club_pairing.py makes the matches."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.tournaments.queries import is_present
from games.models import Attendance, ClubNight, Entrant, Pairing, Seat, User
from games.models.tournaments import MAX_TITLE
from games.names import MAX_NAME, name_key, tidy_name
from games.runtime import limits, refusals
from games.services import endings, flow
from games.services.locking import exclusive, locked, writing
from games.services.options import Options

NOTE_PRESENCE_EVERY = timedelta(seconds=3)
KEEP_UNSTARTED = timedelta(days=30)


@contextmanager
def locked_night(night_id: int) -> Iterator[ClubNight]:
    """Taken before any lock on one of its matches."""
    with exclusive(f"club night {night_id}"):
        yield ClubNight.objects.get(pk=night_id)


def create(host: User, title: str = "") -> ClubNight:
    title = tidy_name(title)
    if len(title) > MAX_TITLE:
        raise refusals.Malformed(_("A title has at most %d characters.") % MAX_TITLE)
    limits.NEW_CLUB_NIGHTS.spend(host.pk)
    with writing():
        return ClubNight.objects.create(host=host, title=title)


def start(night: ClubNight, user_id: int | None, options: Options, minutes: int) -> None:
    """Starting twice changes nothing."""
    require_host(night, user_id)
    if options.turn_seconds is None:
        raise refusals.Malformed(_("A club night needs a clock, so that nobody holds it up."))
    with locked_night(night.pk) as night:
        if night.ends_at is None:
            night.rows, night.cols = options.rows, options.cols
            night.turn_seconds = options.turn_seconds
            night.ends_at = timezone.now() + timedelta(minutes=minutes)
            night.save()


def end(night: ClubNight, user_id: int | None) -> None:
    """Pairing stops. Matches in play go on, and count."""
    require_host(night, user_id)
    with locked_night(night.pk) as night:
        if not night.is_over:
            night.ends_at = timezone.now()
            night.save()


def join(night: ClubNight, user: User, name: str) -> Entrant:
    """Also the way back after leaving, under the name the player already has there."""
    if user.is_bot:
        raise refusals.Forbidden(_("Bots play by challenge."))
    with locked_night(night.pk) as night:
        if night.is_over:
            raise refusals.Refusal(_("This club night is over."))
        entrant = night.entrants.filter(user=user).first()
        if entrant is None:
            if _listed(night).count() >= limits.MAX_ENTRANTS:
                raise refusals.Refusal(_("This club night is full."))
            entrant = Entrant(night=night, user=user)
            entrant.name = _free_name(entrant, name)
        elif entrant.attendance == Attendance.REMOVED:
            raise refusals.Forbidden(_("The host has removed you from this club night."))
        entrant.attendance = Attendance.IN
        entrant.save()
        return entrant


def keep_waiting(entrant: Entrant) -> None:
    """Note that a free player's page is open. After a gap they queue from the back."""
    if is_present(entrant, NOTE_PRESENCE_EVERY):
        return
    now = timezone.now()
    since = entrant.waiting_since if is_present(entrant) else now
    entrant.seen_at = now
    with writing():
        Entrant.objects.filter(pk=entrant.pk).update(seen_at=now, waiting_since=since)


def leave(entrant: Entrant) -> None:
    _withdraw(entrant, Attendance.LEFT)


def leave_all(user: User) -> None:
    for entrant in user.entries.filter(attendance=Attendance.IN).order_by("night"):
        leave(entrant)


def forget_user(user: User) -> None:
    """Their nights end with them, and their name goes from the others."""
    for night in user.hosted_nights.all():
        end(night, user.pk)
    user.entries.update(name="")


def remove(entrant: Entrant, user_id: int | None) -> None:
    require_host(entrant.night, user_id)
    _withdraw(entrant, Attendance.REMOVED)


def rename(entrant: Entrant, user_id: int | None, name: str) -> None:
    """The name changes on all the player's boards of this night, past ones too."""
    require_host(entrant.night, user_id)
    with locked_night(entrant.night_id):
        entrant.refresh_from_db()
        if entrant.user_id is None:
            raise refusals.Refusal(_("This player has deleted their account."))
        entrant.name = _free_name(entrant, name)
        entrant.save(update_fields=["name"])
        for code, first in _pairings(entrant).values_list("match__code", "first"):
            with locked(code) as state:
                seat = Seat.objects.filter(match=state.match, number=int(first != entrant.pk))
                seat.update(name=entrant.name)
                flow.save_change(state)


def forget_unstarted(now: datetime) -> None:
    stale = ClubNight.objects.filter(ends_at=None, created_at__lt=now - KEEP_UNSTARTED)
    for night in stale:
        with writing():
            stale.filter(pk=night.pk).delete()


def require_host(night: ClubNight, user_id: int | None) -> None:
    if user_id is None or night.host_id != user_id:
        raise refusals.Forbidden(_("Only the host of this club night can do that."))


def _withdraw(entrant: Entrant, attendance: Attendance) -> None:
    """A match in play is resigned, which frees the opponent."""
    with locked_night(entrant.night_id) as night:
        _listed(night).filter(pk=entrant.pk).update(attendance=attendance, seen_at=None)
        for code, first in _pairings(entrant).reverse().values_list("match__code", "first")[:1]:
            with locked(code) as state, suppress(refusals.NotPlaying):  # it has ended already
                endings.resign_match(code, state.seat(int(first != entrant.pk)).user_id)


def _listed(night: ClubNight) -> QuerySet[Entrant]:
    return night.entrants.exclude(attendance=Attendance.REMOVED)


def _pairings(entrant: Entrant) -> QuerySet[Pairing]:
    return Pairing.objects.filter(Q(first=entrant) | Q(second=entrant)).order_by("match")


def _free_name(entrant: Entrant, typed: str) -> str:
    name = tidy_name(typed)
    if not 1 <= len(name) <= MAX_NAME:
        raise refusals.Malformed(_("A name has 1 to %d characters.") % MAX_NAME)
    others = _listed(entrant.night).exclude(pk=entrant.pk).values_list("name", flat=True)
    if name_key(name) in map(name_key, others):
        raise refusals.Malformed(_("Someone here already has that name. Add an initial."))
    return name
