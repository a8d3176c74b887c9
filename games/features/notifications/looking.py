"""Which boards are in front of their players. A page that can be seen says so every few seconds.

It lives in the cache: losing it costs one needless notice, which is not worth a write.
"""

from contextlib import suppress

from django.core.cache import cache
from django.utils import timezone
from redis import RedisError

FORGET_SECONDS = 25


def note(user_id: int, code: str, is_looking: bool) -> None:
    with suppress(RedisError):
        seen_at = timezone.now().timestamp() if is_looking else None
        cache.set(_key(user_id, code), seen_at, FORGET_SECONDS)


def last_seen(user_id: int, code: str) -> float | None:
    """None once the page has said that it is hidden, or has said nothing for a while."""
    with suppress(RedisError):
        seen_at: float | None = cache.get(_key(user_id, code))
        return seen_at
    return None


def _key(user_id: int, code: str) -> str:
    return f"looking:{user_id}:{code}"
