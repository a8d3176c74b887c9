"""Who is in which class, and so who may see whom."""

from django.db.models import Count, F, Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Classroom, Member, Opponents, Seat, Standing, User
from games.models.match import CODE
from games.queries.state import MatchState
from games.runtime.refusals import NotFound


def membership(code: str, user_id: int | None) -> Member:
    """To anyone outside it, a class does not exist."""
    own = Member.objects.filter(classroom__code=code, user=user_id).select_related("classroom")
    if member := own.first() if user_id and CODE.fullmatch(code) else None:
        return member
    raise NotFound(_("You are in no class at this address. Sign in, or ask your teacher."))


def memberships(user_id: int | None) -> QuerySet[Member]:
    own = Member.objects.filter(user=user_id) if user_id else Member.objects.none()
    size = Count("classroom__members", filter=Q(classroom__members__teaches=False))
    return own.select_related("classroom").annotate(pupils=size).order_by("-pk")


def pupils_of(classroom: Classroom) -> list[Member]:
    """In the list's order."""
    pupils = classroom.members.filter(teaches=False).select_related("user", "user__card")
    return list(pupils.order_by("pk"))


def leaderboard(pupils: list[Member], period: str) -> list[tuple[int, Member, Standing]]:
    """By match points, as on the site's own. Equal points share a rank."""
    users = [pupil.user_id for pupil in pupils]
    rows = Standing.objects.filter(user__in=users, opponents=Opponents.ALL, period=period)
    stored = {row.user_id: row for row in rows}
    lines = [(pupil, stored.get(pupil.user_id) or Standing()) for pupil in pupils]
    lines.sort(key=lambda line: -line[1].points)
    ranks: dict[int, int] = {}
    return [(ranks.setdefault(it.points, at), who, it) for at, (who, it) in enumerate(lines, 1)]


def share_a_class(user_id: int, other: User) -> bool:
    return other.memberships.filter(classroom__members__user=user_id).exists()


def audience(state: MatchState) -> set[int] | None:
    """A class's own tournament is watched by that class."""
    members = Member.objects.filter(classroom__tournaments__pairings__match=state.match)
    return set(members.values_list("user", flat=True)) or None


def real_names(seats: QuerySet[Seat], viewer_id: int) -> dict[int, str]:
    """On a class's boards, those who are in the class now see each other's."""
    places = Member.objects.filter(
        classroom__in=Member.objects.filter(user=viewer_id).values("classroom"),
        user__seats__in=seats,
        user__seats__match__pairing__night__classroom=F("classroom"),
    )
    return {place.seat: str(place) for place in places.annotate(seat=F("user__seats"))}
