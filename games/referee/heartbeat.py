from datetime import datetime

from django.utils import timezone

from games.runtime import threads
from games.services import outages


class Heartbeat:
    """When one referee writes its pulse: each second while a deadline is near, otherwise seldom."""

    def __init__(self) -> None:
        self.server = outages.Server()
        self._rested_at: datetime | None = None

    async def now(self) -> datetime:
        """The moment up to which deadlines may be enforced."""
        now, server = timezone.now(), self.server
        if server.up_at and abs(now - server.up_at) < outages.PULSE_EVERY:
            return now
        may_rest = not (server.has_gap(now) or await threads.read(outages.is_deadline_near, now))
        if may_rest and self._rested_at and now - self._rested_at < outages.RESTING_PULSE_EVERY:
            server.note_up(now)
            return now
        self._rested_at = now if may_rest else None
        return await threads.write(outages.beat, server, may_rest)
