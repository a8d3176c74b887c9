"""Which boards are in front of their players. A page that can be seen says so every few seconds.

It lives in the cache: losing it costs one needless notice, which is not worth a write.
"""

from contextlib import suppress

from django.core.cache import cache
from redis import RedisError

FORGET_SECONDS = 25


def note(user_id: int, code: str, is_looking: bool) -> None:
    with suppress(RedisError):
        cache.set(_key(user_id, code), is_looking, FORGET_SECONDS)


def is_looking(user_id: int, code: str) -> bool:
    with suppress(RedisError):
        return bool(cache.get(_key(user_id, code)))
    return False


def _key(user_id: int, code: str) -> str:
    return f"looking:{user_id}:{code}"
