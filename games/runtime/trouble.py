"""What this process has seen go wrong with its database."""

import logging
import time
from dataclasses import dataclass

from games.runtime.refusals import DiskFull, StorageTrouble, storage_refusal

logger = logging.getLogger(__name__)


@dataclass(slots=True)
class Seen:
    """Times are `time.monotonic()`."""

    failures: int = 0
    failed_at: float = -float("inf")
    disk_was_full: bool = False
    # When the referee last got through its deadlines. None where no referee runs.
    refereed_at: float | None = None


seen = Seen()


def note(error: Exception) -> StorageTrouble:
    """Log a failure of the database, and give the words for it."""
    complain(logger, f"The database failed: {error}")
    refusal = storage_refusal(error)
    seen.failures += 1
    seen.failed_at = time.monotonic()
    seen.disk_was_full |= isinstance(refusal, DiskFull)
    return refusal


QUIET_SECONDS = 60
MAX_REMEMBERED = 100

_last_said: dict[str, float] = {}


def complain(logger: logging.Logger, sentence: str) -> None:
    """Each sentence is logged at most once a minute."""
    now = time.monotonic()
    if now - _last_said.get(sentence, -QUIET_SECONDS) < QUIET_SECONDS:
        return
    if len(_last_said) >= MAX_REMEMBERED:
        _last_said.clear()
    _last_said[sentence] = now
    logger.error("%s", sentence)
