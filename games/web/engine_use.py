"""Counting a visitor's questions to the engine, and waiting for its answers."""

from collections.abc import Awaitable, Callable
from typing import Any, TypeVar

from asgiref.sync import async_to_sync
from django.db import connection
from django.http import HttpRequest

from games.runtime import admission, limits
from games.runtime.addresses import address_of

T = TypeVar("T")


def count_question(request: HttpRequest) -> None:
    """Those who are no users yet go by their CSRF cookie, so that a class shares no limit."""
    limits.ENGINE_REQUESTS.spend(request.user.pk or request.META.get("CSRF_COOKIE"))
    limits.ENGINE_FROM_ADDRESS.spend(address_of(request))


def wait_for(work: Callable[..., Awaitable[T]], *args: Any) -> T:
    """Meanwhile others get this request's database connection and its place in the queue."""

    async def aside() -> T:
        admission.step_aside()
        return await work(*args)

    if not connection.in_atomic_block:
        connection.close()
    return async_to_sync(aside)()
