"""One worker: warms the engine, then runs pickled calls from its parent until the pipe closes."""

import os
import pickle
import signal
import sys
import threading
import time
from collections.abc import Callable
from typing import Any

from games.workers.frames import HEADER, frame
from games.workers.queued import Interrupted

# Somebody may be waiting for the warm-up, so it yields less to the site than thinking does.
WARMING_NICENESS, FURTHER_NICENESS = 5, 10

_may_interrupt = False


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGUSR1, _interrupt)
    os.nice(WARMING_NICENESS)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr

    def answer(value: Any) -> None:
        answers.write(frame(value))
        answers.flush()

    from games.engine.analysis import warm

    warm()
    answer("ready")
    os.nice(FURTHER_NICENESS)
    while header := requests.read(HEADER.size):
        answer(_call(*pickle.loads(requests.read(HEADER.unpack(header)[0]))))


def _call(function: Callable[..., Any], args: tuple[Any, ...]) -> tuple[bool, Any]:
    """The kernel runs in short slices that leave its table sound, so it can stop between any."""
    global _may_interrupt
    try:
        try:
            _may_interrupt = True
            return True, function(*args)
        finally:
            _may_interrupt = False
    except (Exception, Interrupted) as error:
        return False, error


def _interrupt(*_signal: object) -> None:
    global _may_interrupt
    if _may_interrupt:
        _may_interrupt = False
        raise Interrupted


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:  # the server stopped while this worker was busy
        os._exit(0)
