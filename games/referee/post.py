"""Emptying the outbox. A channel is a name and a function that sends one message."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from django.conf import settings
from django.utils import timezone, translation

from games.models import Outgoing
from games.runtime import threads
from games.services import outbox

logger = logging.getLogger(__name__)

T = TypeVar("T")
# It runs in the recipient's language, on a thread with no database. It raises to be tried again.
Send = Callable[[Outgoing], None]


async def deliver(channel: str, send: Send) -> None:
    """Returns when nothing on this channel is due."""
    while message := await threads.chore(outbox.claim_next, channel, timezone.now()):
        if await on_own_thread(attempt, message, send):
            await threads.write(outbox.remove, message)
        else:
            await threads.write(outbox.retry, message, timezone.now())


def attempt(message: Outgoing, send: Send) -> bool:
    """Whether the message is done with: sent, refused for good or too old."""
    if message.expires_at <= timezone.now():
        if message.attempts:
            logger.error("Gave up on %s after %d attempts", message, message.attempts)
        return True
    language = message.user.language if message.user else ""
    try:
        with translation.override(language or settings.LANGUAGE_CODE):
            send(message)
    except outbox.Undeliverable as error:
        logger.warning("Dropped %s: %s", message, error)
    except Exception as error:
        logger.warning("Will try %s again: %r", message, error)
        return False
    return True


def on_own_thread(work: Callable[..., T], *args: Any) -> asyncio.Future[T]:
    """A daemon, so that shutting down never waits for somebody else's server."""
    done: Future[T] = Future()
    done.set_running_or_notify_cancel()

    def run() -> None:
        try:
            done.set_result(work(*args))
        except Exception as error:
            done.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return asyncio.wrap_future(done)
