from games.models import User


def are_acquainted(user_id: int, other: User) -> bool:
    return other.memberships.filter(group__members__user=user_id).exists()
