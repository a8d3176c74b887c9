"""Finding a player, and what stands between two: blocks and invitations."""

from collections.abc import Callable

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.models import Block, Match, Status, User
from games.names import name_key
from games.runtime.refusals import NotFound

# Features' reasons why the user with this id may find a private account.
acquainted: list[Callable[[int, User], bool]] = []


def named_account(name: str, asker_id: int | None = None) -> User:
    if account := User.objects.named(name):
        return account
    if asker_id and "\0" not in name:
        private = User.objects.filter(name_key=name_key(name), is_private=True, is_active=True)
        for account in private:
            if account.pk == asker_id or any(knows(asker_id, account) for knows in acquainted):
                return account
    raise NotFound(_("No player has that name."))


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
    return Match.objects.filter(invited=user_id, status=Status.WAITING).order_by("pk")
