from django.db.models import Q

from games.models import Block


def are_blocked(one: int | None, other: int | None) -> bool:
    """Whether either has blocked the other."""
    return one is not None and other in blocked_with(one)


def blocked_with(user_id: int) -> set[int]:
    """Everyone this user has blocked or is blocked by."""
    pairs = Block.objects.filter(Q(blocker=user_id) | Q(blocked=user_id))
    return {side for pair in pairs.values_list("blocker", "blocked") for side in pair} - {user_id}
