"""How the event loop reaches the database.

Moves have threads of their own, so a slow read never stands in front of one. These threads keep
their connections: reconnecting would double the cost of a move.
"""

import asyncio
import select
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.runtime import trouble
from games.runtime.refusals import StorageTrouble

T = TypeVar("T")

ONE_WRITER = "sqlite" in settings.DATABASES["default"]["ENGINE"]
QUEUED_BEHIND_SECONDS = 2
_writers = ThreadPoolExecutor(1 if ONE_WRITER else 4, "write")
_readers = ThreadPoolExecutor(2, "read")
_background = ThreadPoolExecutor(2, "background")

_tasks: set[asyncio.Task[None]] = set()


def write(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    return _submit(_writers, function, args)


def read(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    return _submit(_readers, function, args)


def background(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    """For long work, such as clean-up or an export, which no socket should wait behind."""
    return _submit(_background, function, args)


def spawn(work: Coroutine[Any, Any, None]) -> None:
    task = asyncio.create_task(work)
    _tasks.add(task)
    task.add_done_callback(_tasks.discard)


def _submit(
    threads: ThreadPoolExecutor, function: Callable[..., T], args: tuple[Any, ...]
) -> asyncio.Future[T]:
    loop = asyncio.get_running_loop()
    return loop.run_in_executor(threads, _call, function, args, time.monotonic())


def _call(function: Callable[..., T], args: tuple[Any, ...], asked_at: float) -> T:
    """Raises `StorageTrouble`."""
    if trouble.seen.failed_at - asked_at > QUEUED_BEHIND_SECONDS:
        raise StorageTrouble  # or a frozen database would cost each in the queue its own wait
    try:
        if not ONE_WRITER and _died_while_idle():
            _forget_dead_connections()
        return function(*args)
    except (OperationalError, InterfaceError) as error:
        if connection.connection is not None and not connection.is_usable():
            _forget_dead_connections()
        raise trouble.note(error) from error


def _died_while_idle() -> bool:
    """PostgreSQL speaks unasked only to say goodbye. Listening costs less than a query."""
    if connection.connection is None:
        return False
    news = select.poll()
    news.register(connection.connection, select.POLLIN)
    return bool(news.poll(0))


def _forget_dead_connections() -> None:
    """The pool would find its own one at a time, pausing longer after each."""
    connection.close()
    if pool := getattr(connection, "pool", None):
        pool.drain()
