"""What one socket, and all the sockets of one address, may ask of this process."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache

from games.runtime import limits


class Allowance:
    """A token bucket, which the `limits` library does not offer."""

    __slots__ = ("_at", "_burst", "_left", "_per_second")

    def __init__(self, per_second: int, burst: int) -> None:
        self._per_second, self._burst = per_second, burst
        self._left, self._at = float(burst), time.monotonic()

    def spend(self) -> bool:
        now = time.monotonic()
        self._left = min(self._left + (now - self._at) * self._per_second, self._burst)
        self._at = now
        if self._left < 1:
            return False
        self._left -= 1
        return True

    def refund(self) -> None:
        self._left += 1


class AddressAllowance(Allowance):
    """The sockets of one address."""

    __slots__ = ("_open",)

    def __init__(self) -> None:
        per_second, burst = limits.ADDRESS_FRAMES_PER_SECOND, limits.ADDRESS_FRAME_BURST
        super().__init__(limits.scaled(per_second), limits.scaled(burst))
        self._open = 0

    @contextmanager
    def socket(self) -> Iterator[bool]:
        """Counts one for the length of the block, and says whether it is allowed."""
        self._open += 1
        try:
            has_room = self._open <= limits.scaled(limits.SOCKETS_PER_ADDRESS)
            yield has_room and self.spend()
        finally:
            self._open -= 1


@lru_cache(maxsize=20_000)
def allowance_of(address: str) -> AddressAllowance:
    return AddressAllowance()
