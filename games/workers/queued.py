"""A call that waits for a worker, and the ways in which it can fail."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any


class Priority(IntEnum):
    LIVE = 0
    INTERACTIVE = 1
    BACKGROUND = 2


class Busy(Exception):
    """Too much work is waiting."""


class WorkerLost(Exception):
    """The worker hung or died. It is being replaced."""


class Interrupted(BaseException):
    """Raised inside a worker's call, past any `except Exception`, when more urgent work waits."""


@dataclass(eq=False)
class Job:
    priority: Priority
    number: int
    function: Callable[..., Any]
    args: tuple[Any, ...]
    milliseconds: int
    least_milliseconds: int
    result: asyncio.Future[Any]

    @property
    def place(self) -> tuple[int, int]:
        return self.priority, self.number

    def settle(self, returned: bool, value: Any) -> None:
        if not self.result.done():
            (self.result.set_result if returned else self.result.set_exception)(value)
