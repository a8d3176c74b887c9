"""Who is in which class, and so who may see whom."""

from collections import Counter
from collections.abc import Iterable

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Classroom, Member, Mode, Opponents, Standing, Tournament, User
from games.models.match import CODE
from games.names import name_key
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
    """In the list's order. The second of a name is shown as "Sam Lee (2)"."""
    pupils = classroom.members.filter(teaches=False).select_related("user", "user__card")
    return list(_told_apart(pupils.order_by("pk")))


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


def hides_match(state: MatchState, user_id: int | None) -> bool:
    """A class's own tournament has real names on its boards."""
    if state.match.mode != Mode.TOURNAMENT:
        return False
    owned = Tournament.objects.filter(pairings__match=state.match).exclude(classroom=None)
    return owned.exists() and not (user_id and owned.filter(classroom__members__user=user_id))


def _told_apart(pupils: Iterable[Member]) -> Iterable[Member]:
    seen: Counter[str] = Counter()
    for pupil in pupils:
        seen[key := name_key(pupil.name)] += 1
        pupil.namesake = seen[key]
        yield pupil
