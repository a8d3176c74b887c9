"""Emptying the outbox: the one loop for mail and push."""

import asyncio
import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, TypeVar

from django.conf import settings
from django.utils import timezone, translation

from games.models import Outgoing
from games.runtime import threads
from games.runtime.refusals import StorageTrouble
from games.services import leases, outbox

logger = logging.getLogger(__name__)

T = TypeVar("T")
# It runs on a thread with no database, and may raise one of `outbox`'s errors.
Send = Callable[[], None]


@dataclass(frozen=True)
class Channel:
    """`prepare` runs in the recipient's language. It returns how to send the message, or how long
    to wait, or None to drop it. `forget` is told of an address that has gone.
    """

    name: str
    prepare: Callable[[Outgoing], Send | timedelta | None]
    forget: Callable[[str], None] = lambda address: None
    at_once: int = 1
    _sending: set[asyncio.Task[None]] = field(default_factory=set)

    async def deliver(self) -> None:
        """Returns when nothing is due. A service that hangs holds up only its own messages."""
        while message := await threads.write(outbox.take, self.name, timezone.now()):
            task = asyncio.create_task(self._deliver(message))
            self._sending.add(task)
            task.add_done_callback(self._sending.discard)
            if len(self._sending) >= self.at_once:
                await asyncio.wait(self._sending, return_when=asyncio.FIRST_COMPLETED)

    async def _deliver(self, message: Outgoing) -> None:
        with suppress(StorageTrouble):  # it falls due again when its lease ends
            failure = None
            try:
                send = await threads.read(self._prepare, message)
                if isinstance(send, timedelta):
                    await threads.write(leases.release, message, timezone.now() + send)
                    return
                if send:
                    await on_own_thread(send)
            except StorageTrouble:
                raise
            except Exception as error:
                failure = error
            await threads.write(self._conclude, message, failure)

    def _prepare(self, message: Outgoing) -> Send | timedelta | None:
        if message.expires_at <= timezone.now():
            if message.attempts:
                logger.error("Gave up on %s after %d attempts", message, message.attempts)
            return None
        language = message.user.language if message.user else ""
        with translation.override(language or settings.LANGUAGE_CODE):
            return self.prepare(message)

    def _conclude(self, message: Outgoing, failure: Exception | None) -> None:
        if isinstance(failure, outbox.AddressGone):
            self.forget(message.address)
        elif isinstance(failure, outbox.Undeliverable):
            logger.warning("Dropped %s: %s", message, failure)
        elif failure:
            said = failure if isinstance(failure, outbox.Later) else repr(failure)
            is_ours = not isinstance(failure, outbox.Later | OSError)
            logger.warning("Will try %s again: %s", message, said, exc_info=is_ours and failure)
            outbox.retry(message, timezone.now(), getattr(failure, "wait", timedelta()))
            return
        outbox.remove(message)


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
