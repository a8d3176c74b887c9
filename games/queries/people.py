"""Finding a player, and what stands between two: circles, blocks and invitations."""

from collections.abc import Iterable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Block, Call, Match, User
from games.names import name_key
from games.queries import privacy
from games.runtime.refusals import Forbidden, NotFound


def named_account(name: str, asker_id: int | None = None) -> User:
    if account := User.objects.named(name):
        return account
    if asker_id and "\0" not in name:
        private = User.objects.filter(name_key=name_key(name), is_private=True, is_active=True)
        for account in private:
            if account.pk == asker_id or privacy.rules().are_acquainted(asker_id, account):
                return account
    raise NotFound(_("No player has that name."))


def circle_of(users: Iterable[User | None]) -> set[int] | None:
    """The only people who may play or watch all of these users. None means everyone."""
    private = [user.pk for user in users if user and user.is_private]
    found = list(privacy.rules().circles(private)) if private else []
    return set.intersection(*found) if found else None


def may_meet(*users: User | None) -> bool:
    circle = circle_of(users)
    return circle is None or all(user.pk in circle for user in users if user)


def require_meeting(asker: User, *others: User | None) -> None:
    if may_meet(asker, *others):
        return
    if circle_of([asker]) is None:
        raise Forbidden(_("A pupil here plays only within their class."))
    raise Forbidden(_("You can play only your class, your teachers and the computer."))


def are_blocked(one: int | None, other: int | None) -> bool:
    """Whether either has blocked the other."""
    return one is not None and other in blocked_with(one)


def blocked_with(user_id: int) -> set[int]:
    """Everyone this user has blocked or is blocked by."""
    pairs = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {side for pair in pairs.values_list("blocker", "blocked") for side in pair} - {user_id}


def has_blocked(blocker_id: int | None, other: User) -> bool:
    return blocker_id is not None and other.blocked_by.filter(blocker=blocker_id).exists()


def invitations(user_id: int) -> QuerySet[Match]:
    """Challenges and rematch offers that wait for this user's answer, oldest first."""
    called = Call.objects.filter(user=user_id, declined=False).values("match")
    # Not by their status, whose index SQLite would prefer to the user's.
    waiting = Match.objects.filter(round_number=0, ended_at=None)
    return waiting.filter(Q(invited=user_id) | Q(pk__in=called)).order_by("pk")
