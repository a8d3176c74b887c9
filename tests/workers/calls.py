"""Work for the pool's tests. Workers import this."""

import os
import time
from pathlib import Path


def time_given(milliseconds):
    return milliseconds


def fail(milliseconds):
    raise ValueError("from the worker")


def die(milliseconds):
    os._exit(1)


def wait_for(path, milliseconds):
    while not Path(path).exists():
        time.sleep(0.01)


def note_and_wait_for(starts, path, milliseconds):
    with Path(starts).open("a") as file:
        file.write("x")
    wait_for(path, milliseconds)
    return "done"


def hold(size, seconds):
    held = b"x" * size
    time.sleep(seconds)
    del held
