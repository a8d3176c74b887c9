"""What this process has seen go wrong with its database."""

import logging
import time
from dataclasses import dataclass

from games.runtime.complaints import complain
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
