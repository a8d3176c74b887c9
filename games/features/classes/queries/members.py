"""Who is in which class."""

from django.db.models import Count, Q, QuerySet
from django.utils.translation import gettext as _

from games.features.classes.models import Classroom
from games.features.groups.models import Member
from games.models import Opponents, Standing
from games.models.match import CODE
from games.runtime.refusals import NotFound


def membership(code: str, user_id: int | None) -> Member:
    """To anyone outside it, a class does not exist."""
    own = Member.objects.filter(group__code=code, user=user_id).select_related("group__classroom")
    if member := own.first() if user_id and CODE.fullmatch(code) else None:
        return member
    raise NotFound(_("You are in no class at this address. Sign in, or ask your teacher."))


def memberships(user_id: int | None) -> QuerySet[Member]:
    own = Member.objects.filter(user=user_id) if user_id else Member.objects.none()
    size = Count("group__members", filter=Q(group__members__is_organiser=False))
    return own.select_related("group__classroom").annotate(pupils=size).order_by("-pk")


def pupils_of(classroom: Classroom) -> list[Member]:
    """In the list's order."""
    pupils = classroom.members.players().select_related("user", "card")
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
