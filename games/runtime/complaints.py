"""Logging a trouble that may repeat many times a second."""

import logging
import time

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
