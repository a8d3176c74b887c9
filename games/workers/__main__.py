"""One worker: warms the engine, then runs pickled calls from its parent until the pipe closes."""

import os
import pickle
import signal
import sys
import threading
import time
from typing import Any

from games.engine.analysis import warm
from games.workers.frames import HEADER, frame


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(15)
    threading.Thread(target=_end_with_parent, args=[os.getppid()], daemon=True).start()
    requests, answers = sys.stdin.buffer, sys.stdout.buffer
    sys.stdout = sys.stderr

    def answer(value: Any) -> None:
        answers.write(frame(value))
        answers.flush()

    warm()
    answer("ready")
    while header := requests.read(HEADER.size):
        function, args = pickle.loads(requests.read(HEADER.unpack(header)[0]))
        try:
            result = True, function(*args)
        except Exception as error:
            result = False, error
        answer(result)


def _end_with_parent(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.5)
    os._exit(0)


if __name__ == "__main__":
    try:
        main()
    except BrokenPipeError:  # the server stopped while this worker was busy
        os._exit(0)
