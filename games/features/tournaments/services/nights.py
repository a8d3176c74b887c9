"""What the host and the players do, in any format. Other modules here make the matches."""

import time
from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import Case, F, Max, Q, QuerySet, Value, When
from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.tournaments.namesakes import set_apart
from games.features.tournaments.queries import (
    IN_PLAY,
    PRESENT_FOR,
    UNTOUCHED,
    is_host,
    is_present,
    member_of,
    pairings_of,
    people_of,
)
from games.features.tournaments.rules.round_robin import MAX_PLAYERS
from games.features.tournaments.services.locking import BREATH_SECONDS, locked_night
from games.models import (
    Attendance,
    Ending,
    Entrant,
    Format,
    Pairing,
    Seat,
    Status,
    Tournament,
    User,
)
from games.models.tournaments import MAX_TITLE
from games.names import name_key
from games.queries.people import require_meeting
from games.runtime import limits, refusals
from games.services import endings, flow, names
from games.services.locking import locked, writing
from games.services.options import Options

NOTE_PRESENCE_EVERY = timedelta(seconds=3)
KEEP_UNSTARTED = timedelta(days=30)


def create(host: User, title: str = "", **columns: object) -> Tournament:
    """A club night, unless `columns` say otherwise."""
    title = names.checked_title(title, MAX_TITLE)
    limits.NEW_CLUB_NIGHTS.spend(host.pk)
    with writing():
        return Tournament.objects.create(host=host, title=title, **columns)


def start(night: Tournament, user_id: int | None, options: Options, minutes: int) -> None:
    """For a club night. Starting twice changes nothing."""
    require_host(night, user_id)
    if options.turn_seconds is None:
        raise refusals.Malformed(_("A club night needs a clock, so that nobody holds it up."))
    with locked_night(night.pk) as night:
        if not night.has_started and not night.has_rounds:
            night.rows, night.cols = options.rows, options.cols
            night.turn_seconds = options.turn_seconds
            night.ends_at = timezone.now() + timedelta(minutes=minutes)
            night.save()


def end(night: Tournament, user_id: int | None) -> None:
    """Pairing stops. Matches in which somebody has drawn go on, and count."""
    require_host(night, user_id)
    call_off(night)


def call_off(night: Tournament) -> None:
    """If a restart cuts this short, the director cancels the remaining boards."""
    with locked_night(night.pk) as night:
        if not night.is_over:
            night.ends_at, night.ended_early, night.due_at = timezone.now(), True, None
            night.save()
    for code in untouched_boards(night):
        cancel_board(code)
        time.sleep(BREATH_SECONDS)


def untouched_boards(night: Tournament) -> list[str]:
    return list(night.pairings.filter(UNTOUCHED).values_list("match__code", flat=True))


def cancel_board(code: str) -> None:
    """Unless somebody has drawn on it meanwhile."""
    with locked(code) as state:
        if Pairing.objects.filter(UNTOUCHED, match=state.match).exists():
            endings.close_room(state, Status.CANCELLED)


def join(night: Tournament, user: User, name: str, by_api: bool = False) -> Entrant:
    """Also the way back after leaving, under the name the player already has there."""
    if user.is_bot:
        raise refusals.Forbidden(_("Bots play by challenge."))
    if user.is_private and night.listed:
        raise refusals.Forbidden(_("A pupil’s account stays out of public tournaments."))
    if user.is_private:  # a pupil would type their real one
        name = user.name
    elif not night.classroom_id and not night.entrants.filter(user=user).exists():
        name = names.checked(name, user)
    with locked_night(night.pk) as night:
        entrant = night.entrants.filter(user=user).first() or Entrant(night=night, user=user)
        if entrant.attendance == Attendance.REMOVED:
            raise refusals.Forbidden(_("The host has removed you."))
        if reason := why_shut(night, entrant):
            raise refusals.Refusal(reason)
        if entrant.pk is None and not night.classroom_id:
            entrant.name = _free_name(entrant, name)
        entrant.by_api = by_api and night.has_rounds
        _admit(night, entrant)
        return entrant


def enter_all(night: Tournament, user_ids: list[int]) -> None:
    """Fill a class's new tournament, in the transaction that makes it."""
    if len(user_ids) > _capacity(night):
        raise refusals.Malformed(
            _("This format takes at most %(most)d players.") % {"most": _capacity(night)}
        )
    Entrant.objects.bulk_create(Entrant(night=night, user_id=user_id) for user_id in user_ids)


def why_shut(night: Tournament, entrant: Entrant | None) -> str:
    """Why this entrant, or a newcomer, cannot come in now. Empty if they can."""
    if night.is_over:
        return _("This tournament is over.") if night.has_rounds else _("This club night is over.")
    takes_latecomers = night.format == Format.SWISS and night.round < night.rounds
    if night.round and not takes_latecomers and not (entrant and entrant.seed):
        return _("It is too late to join this tournament, but you can watch.")
    others = _listed(night).exclude(pk__in=[entrant.pk] if entrant else [])
    if night.has_rounds:  # whoever left before the start gave up their place
        others = others.exclude(attendance=Attendance.LEFT, seed=None)
    if others.count() >= _capacity(night):
        return _("This tournament is full.") if night.has_rounds else _("This club night is full.")
    return ""


def keep_waiting(entrant: Entrant) -> None:
    """Note that a free player's page is open."""
    if not is_present(entrant, NOTE_PRESENCE_EVERY):
        entrant.seen_at = timezone.now()
        keep_all_waiting([entrant.pk])


def keep_all_waiting(entrant_ids: Collection[int]) -> None:
    """After a gap, a player queues from the back."""
    now = timezone.now()
    since = Case(When(seen_at__gte=now - PRESENT_FOR, then=F("waiting_since")), default=Value(now))
    with writing():
        Entrant.objects.filter(pk__in=entrant_ids).update(seen_at=now, waiting_since=since)


def leave(entrant: Entrant) -> None:
    with locked_night(entrant.night_id) as night:
        _withdraw(night, entrant, Attendance.LEFT)


def leave_all(user: User) -> None:
    entries = user.entries.filter(attendance=Attendance.IN, night__finished=False)
    for entrant in entries.order_by("night"):
        leave(entrant)


def forget_user(user: User) -> None:
    """What cannot go on without its host ends, and their name goes from the rest."""
    for night in user.hosted_nights.filter(round=0):
        call_off(night)
    user.entries.update(name="")


def remove(entrant: Entrant, user_id: int | None) -> None:
    require_host(entrant.night, user_id)
    with locked_night(entrant.night_id) as night:
        _require_unfinished(night)
        _withdraw(night, entrant, Attendance.REMOVED)


def bring_back(entrant: Entrant, user_id: int | None) -> None:
    """Undo a removal. Whatever the player lost meanwhile stays lost."""
    require_host(entrant.night, user_id)
    with locked_night(entrant.night_id) as night:
        entrant.refresh_from_db()
        _require_unfinished(night)
        if entrant.attendance != Attendance.REMOVED:
            return
        if not night.is_over and (reason := why_shut(night, entrant)):
            raise refusals.Refusal(reason)
        if entrant.name:  # somebody may have taken it meanwhile
            entrant.name = set_apart(entrant.name, _names_beside(entrant))
        _admit(night, entrant)


def rename(entrant: Entrant, user_id: int | None, name: str) -> None:
    """The name changes on all the player's boards of this tournament, past ones too."""
    require_host(entrant.night, user_id)
    if entrant.night.classroom_id:
        raise refusals.Refusal(_("A pupil is renamed on the class’s page."))
    name = names.checked(name, accounts=False)
    with locked_night(entrant.night_id):
        entrant.refresh_from_db()
        if entrant.user_id is None:
            raise refusals.Refusal(_("This player has deleted their account."))
        entrant.name = _free_name(entrant, name)
        entrant.save(update_fields=["name"])
        played = pairings_of(entrant).exclude(match=None)
        for code, first in played.values_list("match__code", "first"):
            with locked(code) as state:
                seat = Seat.objects.filter(match=state.match, number=int(first != entrant.pk))
                seat.update(name=entrant.name)
                flow.save_change(state)


def forget_unstarted(now: datetime) -> None:
    cutoff = now - KEEP_UNSTARTED
    unstarted = Tournament.objects.filter(ends_at=None, round=0, created_at__lt=cutoff)
    stale = unstarted.filter(Q(due_at=None) | Q(due_at__lt=cutoff))
    for night in stale:
        with writing():
            stale.filter(pk=night.pk).delete()


def require_host(night: Tournament, user_id: int | None) -> None:
    if not is_host(night, user_id):
        raise refusals.Forbidden(_("Only the host can do that."))


def is_final(night: Tournament) -> bool:
    return night.is_over and not night.pairings.filter(IN_PLAY).exists()


def _capacity(night: Tournament) -> int:
    return MAX_PLAYERS if night.format == Format.ROUND_ROBIN else limits.MAX_ENTRANTS


def _admit(night: Tournament, entrant: Entrant) -> None:
    """Anyone in it may be paired with anyone else, and is watched by the host."""
    if entrant.user and night.classroom_id and not member_of(night, entrant.user_id):
        raise refusals.Forbidden(_("This player is no longer in the class."))
    if entrant.user:
        private = User.objects.filter(
            Q(entries__night=night) | Q(pk=night.host_id), is_private=True
        )
        if entrant.user.is_private or private.exists():
            require_meeting(entrant.user, *people_of(night))
    if night.round and not night.is_over and not entrant.seed:
        entrant.seed = night.entrants.aggregate(last=Max("seed"))["last"] + 1
    entrant.attendance = Attendance.IN
    entrant.save()


def _withdraw(night: Tournament, entrant: Entrant, attendance: Attendance) -> None:
    """A match in play is lost, which frees the opponent."""
    _listed(night).filter(pk=entrant.pk).update(attendance=attendance, seen_at=None)
    for code, first in pairings_of(entrant).filter(IN_PLAY).values_list("match__code", "first"):
        with locked(code) as state:
            if state.match.status == Status.PLAYING:
                endings.forfeit(state, int(first != entrant.pk), Ending.RESIGNED)


def _require_unfinished(night: Tournament) -> None:
    if is_final(night):
        raise refusals.Refusal(_("The results are final. A player can still be renamed."))


def _listed(night: Tournament) -> QuerySet[Entrant]:
    return night.entrants.exclude(attendance=Attendance.REMOVED)


def _names_beside(entrant: Entrant) -> set[str]:
    others = _listed(entrant.night).exclude(pk=entrant.pk).values_list("name", flat=True)
    return set(map(name_key, others))


def _free_name(entrant: Entrant, name: str) -> str:
    if name_key(name) in _names_beside(entrant):
        raise refusals.Malformed(_("Someone here already has that name. Add an initial."))
    return name
