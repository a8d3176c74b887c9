"""How the event loop reaches the database.

Moves have threads of their own, so a slow read never stands in front of one. These threads keep
their connections: reconnecting would double the cost of a move.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

from games.refusals import storage_refusal

T = TypeVar("T")

_one_writer = "sqlite" in settings.DATABASES["default"]["ENGINE"]
_writers = ThreadPoolExecutor(1 if _one_writer else 4, "write")
_readers = ThreadPoolExecutor(2, "read")


def write(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_writers, _call, function, args)


def read(function: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    return asyncio.get_running_loop().run_in_executor(_readers, _call, function, args)


def _call(function: Callable[..., T], args: tuple[Any, ...], may_retry: bool = True) -> T:
    """Raises `StorageTrouble`. A connection that died while idle gets one more try."""
    was_connected = connection.connection is not None
    try:
        return function(*args)
    except (OperationalError, InterfaceError) as error:
        if connection.connection is not None and connection.is_usable():
            raise storage_refusal(error) from error
        connection.close()
        if not (may_retry and was_connected):
            raise storage_refusal(error) from error
    return _call(function, args, may_retry=False)
