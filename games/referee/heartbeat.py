from datetime import datetime

from django.utils import timezone

from games.runtime import threads
from games.services import outages


class Heartbeat:
    """When one referee writes the pulse: each second while a deadline is near, otherwise seldom."""

    def __init__(self) -> None:
        self.last_beat: datetime | None = None
        self._last_check = timezone.now()
        self._has_rested = False

    async def now(self) -> datetime:
        """The moment up to which deadlines may be enforced."""
        now = timezone.now()
        since_check = abs(now - self._last_check)
        if self.last_beat and since_check < outages.PULSE_EVERY:
            return now
        self._last_check = now
        was_up = self.last_beat is not None and since_check <= outages.STALL
        may_rest = was_up and now - (self.last_beat or now) < outages.RESTING_PULSE_EVERY
        if may_rest and not await threads.read(outages.is_deadline_near, now):
            self._has_rested = True
            return now
        after_trouble, after_rest = self.last_beat is None, was_up and self._has_rested
        self.last_beat = await threads.write(outages.beat, after_trouble, after_rest)
        self._has_rested = False
        return self.last_beat
