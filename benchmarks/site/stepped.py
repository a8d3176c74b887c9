"""`manage.py`, with a clock that is off by the seconds in the file that CLOCK_FILE names."""

import os
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone

from config.cli import main

true_time = time.time


def shown_time() -> float:
    return true_time() + int(Path(os.environ["CLOCK_FILE"]).read_text())


if __name__ == "__main__":
    time.time = shown_time
    timezone.now = lambda: datetime.fromtimestamp(shown_time(), UTC)
    main()
