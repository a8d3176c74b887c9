"""Reading what somebody sent, in a process of its own that may use only so much."""

import os
import pickle
import resource
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from tempfile import TemporaryFile
from typing import Any, TypeVar

import psutil

from games.workers.process import start_module
from games.workers.queued import Busy

T = TypeVar("T")

MOST_BYTES = 256 * 2**20
CPU_SECONDS = 10
# For a turn, and then again for an answer, however busy the machine is.
WAIT_SECONDS = 60
AT_ONCE = 2
WATCH_EVERY_SECONDS = 0.005
NICENESS = 5

_places = threading.Semaphore(AT_ONCE)


class TooCostly(Exception):
    """The call went past a cap, or its process died."""


def call(function: Callable[..., T], *args: Any) -> T:
    """`function(*args)`, with no Django set up. Raises what it does, `TooCostly` or `Busy`."""
    if not _places.acquire(timeout=WAIT_SECONDS):
        raise Busy
    try:
        with TemporaryFile() as request, TemporaryFile() as answer:
            pickle.dump((CPU_SECONDS, function, args), request)
            request.seek(0)
            process = start_module(__name__, {}, stdin=request, stdout=answer)
            try:
                _watch(process)
            finally:
                process.kill()
                process.wait()
            if process.returncode:
                raise TooCostly
            answer.seek(0)
            returned, value = pickle.load(answer)
    finally:
        _places.release()
    if not returned:
        raise value
    return value


def _watch(process: subprocess.Popen[bytes]) -> None:
    """Until it ends or must be ended. Memory is watched because macOS enforces no limit on it."""
    deadline = time.monotonic() + WAIT_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(psutil.Error):  # it has just ended
            if psutil.Process(process.pid).memory_info().rss > MOST_BYTES:
                return
        time.sleep(WATCH_EVERY_SECONDS)


def _answer() -> None:
    os.nice(NICENESS)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    seconds, function, args = pickle.load(sys.stdin.buffer)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
    try:
        outcome = True, function(*args)
    except MemoryError:
        sys.exit(1)
    except Exception as error:
        outcome = False, error
    pickle.dump(outcome, answers)
    answers.flush()


if __name__ == "__main__":
    _answer()
