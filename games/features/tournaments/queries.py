"""Who is in a tournament, who is on its page, and who may see it."""

from datetime import datetime

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.features.groups.models import Member
from games.features.tournaments.models import Entrant, Tournament
from games.models import Block, Match, Presence, Seat, User
from games.models.match import CODE
from games.runtime import limits
from games.runtime.refusals import Forbidden, NotFound


class UnknownTournament(NotFound):
    """The same words for a class's, which does not exist for anyone outside the class."""

    detail = gettext_lazy(
        "If this is your class’s tournament, use your card to sign in first."
        " Otherwise, look at the host’s screen and type its code again."
    )
    asks_for_code = True


def look_up(code: str, address: str, user_id: int | None) -> tuple[Tournament, Entrant | None]:
    """The tournament and this user's entry. Wrong guesses are limited, as they are for matches."""
    tournament = Tournament.objects.filter(code=code).first() if CODE.fullmatch(code) else None
    if tournament is None or (tournament.group_id and not member_of(tournament, user_id)):
        limits.UNKNOWN_CODES.spend(address)
        raise UnknownTournament
    entrant = tournament.entrants.filter(user=user_id).first() if user_id else None
    if entrant is None and not is_host(tournament, user_id):
        limits.UNKNOWN_CODES.check(address)
    return tournament, entrant


def is_host(tournament: Tournament, user_id: int | None) -> bool:
    if tournament.group_id:
        return (member := member_of(tournament, user_id)) is not None and member.is_organiser
    return user_id is not None and tournament.host_id == user_id


def require_host(tournament: Tournament, user_id: int | None) -> None:
    if not is_host(tournament, user_id):
        raise Forbidden(_("Only the host can do that."))


def member_of(tournament: Tournament, user_id: int | None) -> Member | None:
    """This user's place in the group whose tournament it is."""
    if tournament.group_id is None or user_id is None:
        return None
    return Member.objects.filter(group=tournament.group_id, user=user_id).first()


def entrants_of(tournament: Tournament) -> list[Entrant]:
    """In order of joining. A group's have the names on its list, or their own once they are off."""
    entrants = list(tournament.entrants.order_by("pk"))
    if tournament.group_id:
        names = dict(tournament.entrants.values_list("user", "user__username"))
        names |= {it.user_id: str(it) for it in Member.objects.filter(group=tournament.group_id)}
        for entrant in entrants:
            entrant.known_as = names.get(entrant.user_id or 0, "")
    return entrants


def people_of(tournament: Tournament) -> list[User | None]:
    """Its host, and those who are in it."""
    attending = tournament.entrants.attending().select_related("user")
    return [tournament.host, *(entrant.user for entrant in attending)]


def barred_pairs(entrants: list[Entrant]) -> set[frozenset[int]]:
    """The entrants with a block between them."""
    by_user = {entrant.user_id: entrant.pk for entrant in entrants}
    blocks = Block.objects.filter(blocker__in=by_user, blocked__in=by_user)
    pairs = blocks.values_list("blocker", "blocked")
    return {frozenset((by_user[one], by_user[other])) for one, other in pairs}


def on_the_page(tournament: Tournament) -> dict[int | None, datetime]:
    """The users who are looking at it, and since when."""
    looking = Presence.objects.attentive().filter(place=tournament.topic)
    return dict(looking.order_by("-since").values_list("user", "since"))


def audience(match: Match) -> set[int] | None:
    """A group's own tournament is watched by that group."""
    members = Member.objects.filter(group__tournaments__pairings__match=match)
    return set(members.values_list("user", flat=True)) or None


def known_names(seats: QuerySet[Seat], viewer_id: int) -> dict[int, str]:
    """On a group's boards, those who are in the group now see each other's."""
    places = Member.objects.filter(
        group__in=Member.objects.filter(user=viewer_id).values("group"),
        user__seats__in=seats,
        user__seats__match__pairing__tournament__group=F("group"),
    )
    return {place.seat: str(place) for place in places.annotate(seat=F("user__seats"))}
