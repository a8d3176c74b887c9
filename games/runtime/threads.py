"""How the event loop reaches the database.

Moves have threads of their own, so a slow read never stands in front of one. These threads keep
their connections: reconnecting would double the cost of a move.
"""

import asyncio
import logging
import select
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.runtime.complaints import complain
from games.runtime.refusals import storage_refusal

logger = logging.getLogger(__name__)

T = TypeVar("T")

ONE_WRITER = "sqlite" in settings.DATABASES["default"]["ENGINE"]
_writers = ThreadPoolExecutor(1 if ONE_WRITER else 4, "write")
_readers = ThreadPoolExecutor(2, "read")
_chores = ThreadPoolExecutor(2, "chore")


def write(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_writers, _call, function, args)


def read(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_readers, _call, function, args)


def chore(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    """For long work, such as clean-up or an export, which no socket should wait behind."""
    return asyncio.get_running_loop().run_in_executor(_chores, _call, function, args)


def _call(function: Callable[..., T], args: tuple[Any, ...]) -> T:
    """Raises `StorageTrouble`."""
    try:
        if not ONE_WRITER and _died_while_idle():
            _forget_dead_connections()
        return function(*args)
    except (OperationalError, InterfaceError) as error:
        complain(logger, f"The database failed: {error}")
        if connection.connection is not None and not connection.is_usable():
            _forget_dead_connections()
        raise storage_refusal(error) from error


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
        pool.check()
