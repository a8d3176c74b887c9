"""Joining a tournament, leaving it, and what its host can do about a player."""

from collections.abc import Collection
from datetime import timedelta
from itertools import count

from django.db.models import Max, Q
from django.utils.translation import gettext as _

from games.features.tournaments.models import Attendance, Entrant, Pairing, Tournament
from games.features.tournaments.queries import member_of, people_of, require_host
from games.features.tournaments.services.locking import locked_tournament
from games.models import Ending, Seat, Status, User
from games.names import MAX_NAME, name_key
from games.queries.people import require_meeting
from games.runtime import refusals
from games.services import endings, flow, names, presence
from games.services.locking import locked

# With no socket, asking for the tournament shows presence for this long.
ASKING_LASTS = timedelta(seconds=8)


def join(tournament: Tournament, user: User, name: str, by_api: bool = False) -> Entrant:
    """Also the way back after leaving, under the name the player already has there."""
    if user.is_bot:
        raise refusals.Forbidden(_("Bots play by challenge."))
    if user.is_private and tournament.listed:
        raise refusals.Forbidden(_("A pupil’s account stays out of public tournaments."))
    if user.is_private:  # a pupil would type their real one
        name = user.name
    elif not tournament.group_id and not tournament.entrants.filter(user=user).exists():
        name = names.checked(name, user)
    with locked_tournament(tournament.pk) as tournament:
        entrant = tournament.entrants.filter(user=user).first() or Entrant(
            tournament=tournament, user=user
        )
        if entrant.attendance == Attendance.REMOVED:
            raise refusals.Forbidden(_("The host has removed you."))
        if reason := why_shut(tournament, entrant):
            raise refusals.Refusal(reason)
        if entrant.pk is None and not tournament.group_id:
            entrant.name = _free_name(entrant, name)
        entrant.by_api = by_api and not tournament.rules.needs_presence
        _admit(tournament, entrant)
        return entrant


def enter_all(tournament: Tournament, user_ids: list[int]) -> None:
    """Fill a group's new tournament, in the transaction that makes it."""
    if len(user_ids) > tournament.rules.capacity:
        raise refusals.Malformed(
            _("This format takes at most %(most)d players.") % {"most": tournament.rules.capacity}
        )
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, user_id=user_id) for user_id in user_ids
    )


def why_shut(tournament: Tournament, entrant: Entrant | None) -> str:
    """Why this entrant, or a newcomer, cannot come in now. Empty if they can."""
    rules = tournament.rules
    if tournament.is_over:
        return str(rules.words.over)
    is_open = rules.takes_latecomers and tournament.round < tournament.rounds
    if tournament.round and not is_open and not (entrant and entrant.seed):
        return _("It is too late to join this tournament, but you can watch.")
    others = tournament.entrants.holding_a_place().exclude(pk__in=[entrant.pk] if entrant else [])
    return str(rules.words.full) if others.count() >= rules.capacity else ""


def keep_waiting(tournament: Tournament, entrant: Entrant) -> None:
    """They have asked for the tournament, which puts them in line where that matters."""
    is_in = entrant.attendance == Attendance.IN and not tournament.is_over
    if is_in and entrant.user_id and tournament.rules.needs_presence:
        presence.note_request(entrant.user_id, tournament.topic, ASKING_LASTS)


def leave(entrant: Entrant) -> None:
    with locked_tournament(entrant.tournament_id) as tournament:
        _withdraw(tournament, entrant, Attendance.LEFT)


def leave_all(user: User) -> None:
    entries = user.entries.filter(attendance=Attendance.IN, tournament__finished=False)
    for entrant in entries.order_by("tournament"):
        leave(entrant)


def forget_names(user: User) -> None:
    user.entries.update(name="")


def remove(entrant: Entrant, user_id: int | None) -> None:
    require_host(entrant.tournament, user_id)
    with locked_tournament(entrant.tournament_id) as tournament:
        _require_unfinished(tournament)
        _withdraw(tournament, entrant, Attendance.REMOVED)


def bring_back(entrant: Entrant, user_id: int | None) -> None:
    """Undo a removal. Whatever the player lost meanwhile stays lost."""
    require_host(entrant.tournament, user_id)
    with locked_tournament(entrant.tournament_id) as tournament:
        entrant.refresh_from_db()
        _require_unfinished(tournament)
        if entrant.attendance != Attendance.REMOVED:
            return
        if not tournament.is_over and (reason := why_shut(tournament, entrant)):
            raise refusals.Refusal(reason)
        if entrant.name:  # somebody may have taken it meanwhile
            entrant.name = _set_apart(entrant.name, _names_beside(entrant))
        _admit(tournament, entrant)


def rename(entrant: Entrant, user_id: int | None, name: str) -> None:
    """The name changes on all the player's boards of this tournament, past ones too."""
    require_host(entrant.tournament, user_id)
    if entrant.tournament.group_id:
        raise refusals.Refusal(_("A pupil is renamed on the class’s page."))
    name = names.checked(name, accounts=False)
    with locked_tournament(entrant.tournament_id):
        entrant.refresh_from_db()
        if entrant.user_id is None:
            raise refusals.Refusal(_("This player has deleted their account."))
        entrant.name = _free_name(entrant, name)
        entrant.save(update_fields=["name"])
        played = Pairing.objects.of(entrant).exclude(match=None)
        for code, first in played.values_list("match__code", "first"):
            with locked(code) as state:
                seat = Seat.objects.filter(match=state.match, number=int(first != entrant.pk))
                seat.update(name=entrant.name)
                flow.save_change(state)


def is_final(tournament: Tournament) -> bool:
    return tournament.is_over and not tournament.pairings.in_play().exists()


def _set_apart(name: str, taken: Collection[str]) -> str:
    """The name, numbered if its key is among `taken`: "Sam", "Sam (2)"."""
    endings = (f" ({number})" if number > 1 else "" for number in count(1))
    spellings = (name[: MAX_NAME - len(ending)].rstrip() + ending for ending in endings)
    return next(spelling for spelling in spellings if name_key(spelling) not in taken)


def _admit(tournament: Tournament, entrant: Entrant) -> None:
    """Anyone in it may be paired with anyone else, and is watched by the host."""
    if entrant.user and tournament.group_id and not member_of(tournament, entrant.user_id):
        raise refusals.Forbidden(_("This player is no longer in the class."))
    if entrant.user:
        private = User.objects.filter(
            Q(entries__tournament=tournament) | Q(pk=tournament.host_id), is_private=True
        )
        if entrant.user.is_private or private.exists():
            require_meeting(entrant.user, *people_of(tournament))
    if tournament.is_running and not entrant.seed:
        entrant.seed = tournament.entrants.aggregate(last=Max("seed", default=0))["last"] + 1
    entrant.attendance = Attendance.IN
    entrant.save()


def _withdraw(tournament: Tournament, entrant: Entrant, attendance: Attendance) -> None:
    """A match in play is lost, which frees the opponent."""
    tournament.entrants.not_removed().filter(pk=entrant.pk).update(attendance=attendance)
    for code, first in Pairing.objects.of(entrant).in_play().values_list("match__code", "first"):
        with locked(code) as state:
            if state.match.status == Status.PLAYING:
                endings.forfeit(state, int(first != entrant.pk), Ending.RESIGNED)


def _require_unfinished(tournament: Tournament) -> None:
    if is_final(tournament):
        raise refusals.Refusal(_("The results are final. A player can still be renamed."))


def _names_beside(entrant: Entrant) -> set[str]:
    others = (
        entrant.tournament.entrants.not_removed()
        .exclude(pk=entrant.pk)
        .values_list("name", flat=True)
    )
    return set(map(name_key, others))


def _free_name(entrant: Entrant, name: str) -> str:
    if name_key(name) in _names_beside(entrant):
        raise refusals.Malformed(_("Someone here already has that name. Add an initial."))
    return name
