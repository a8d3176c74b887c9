"""Limits on rate, shared between processes through Redis. docs/limits.md explains them."""

import hashlib
import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from django.conf import settings
from limits.storage import MemoryStorage, RedisStorage, Storage
from redis import RedisError

from games.runtime.refusals import TooFast

T = TypeVar("T")

MAX_OPEN_ROOMS = 20
MAX_FRAME_BYTES = 1024
FRAMES_PER_SECOND = 20
FRAME_BURST = 200
# New sockets, and frames other than ordinary play.
ADDRESS_FRAMES_PER_SECOND = 40
ADDRESS_FRAME_BURST = 800
SOCKETS_PER_ADDRESS = 600
REQUESTS_AT_ONCE = 3
UNANSWERED_REQUESTS = 256
STREAMS_PER_USER = 8
STREAMS_PER_ADDRESS = 120


def scaled(limit: int) -> int:
    return int(limit * settings.LIMIT_FACTOR)


@dataclass(frozen=True)
class Limit:
    """At most `count` for each key in a window that opens with its first use.

    One race is accepted: a refund that comes just after its window closed goes to the next.
    """

    name: str
    count: int
    seconds: int

    def spend(self, *who: object, uses: int = 1) -> None:
        """Count a use, or several. Raises `TooFast` past the limit."""
        if self._add(who, uses) > scaled(self.count):
            raise self._refusal(who)

    def refund(self, *who: object) -> None:
        self._add(who, -1)

    def check(self, *who: object) -> None:
        """Raise `TooFast` if the limit is used up, without counting a use."""
        if _ask(lambda counts: counts.get(self._key(who))) >= scaled(self.count):
            raise self._refusal(who)

    def _add(self, who: tuple[object, ...], uses: int) -> int:
        return _ask(lambda counts: counts.incr(self._key(who), self.seconds, uses))

    def _refusal(self, who: tuple[object, ...]) -> TooFast:
        left = _ask(lambda counts: counts.get_expiry(self._key(who))) - time.time()
        return TooFast(retry_after=min(max(round(left) + 1, 1), self.seconds))

    def _key(self, who: tuple[object, ...]) -> str:
        return f"{self.name}:{hashlib.sha256(ascii(who).encode()).hexdigest()[:24]}"


_REPEATS = Limit("repeat", 1, 30)


def is_repeat(*what: object) -> bool:
    """Whether the same thing was asked in the last half minute, as by a second tap."""
    return _REPEATS._add(what, 1) > 1


def was_noted(*what: object) -> bool:
    """Whether `is_repeat` would say so, without noting it."""
    return _ask(lambda counts: counts.get(_REPEATS._key(what))) > 0


local_counts = MemoryStorage()
_shared_counts = settings.REDIS_URL and RedisStorage(
    settings.REDIS_URL, socket_timeout=1, socket_connect_timeout=1
)
_redis_rests_until = 0.0


def _ask(question: Callable[[Storage], T]) -> T:
    """While Redis is away, each process counts for itself."""
    global _redis_rests_until
    if _shared_counts and time.monotonic() >= _redis_rests_until:
        try:
            return question(_shared_counts)
        except RedisError:
            _redis_rests_until = time.monotonic() + 2
    return question(local_counts)


NEW_USERS = Limit("users", 300, 600)
NEW_MATCHES = Limit("matches", 300, 600)
SIGN_INS_FOR_NAME = Limit("sign-in-name", 20, 600)
SIGN_INS_FROM_ADDRESS = Limit("sign-in-address", 300, 600)
RESET_MAILS = Limit("reset", 60, 3600)
RESETS_FOR_MAILBOX = Limit("reset-mailbox", 5, 3600)
RENAMES = Limit("renames", 3, 86_400)
UNKNOWN_CODES = Limit("codes", 300, 600)
API_REQUESTS = Limit("api", 6_000, 60)
ENGINE_REQUESTS = Limit("engine", 120, 60)
ENGINE_FROM_ADDRESS = Limit("engine-address", 3_600, 60)
PREVIEWS = Limit("previews", 300, 600)
PHRASES = Limit("phrases", 6, 30)
WATCHERS_PHRASES = Limit("watchers-phrases", 12, 30)
