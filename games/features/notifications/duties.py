"""Sending push from the outbox, several at a time, so that a hung service holds up no other."""

import asyncio
import logging
from contextlib import suppress

from django.utils import timezone

from games.features.notifications import delivery, services, transport
from games.models import Outgoing
from games.referee.post import on_own_thread
from games.runtime import threads
from games.runtime.refusals import StorageTrouble
from games.services import outbox

logger = logging.getLogger(__name__)

AT_ONCE = 16
_sending: set[asyncio.Task[None]] = set()


async def send_due() -> None:
    while message := await threads.chore(outbox.claim_next, services.CHANNEL, timezone.now()):
        task = asyncio.create_task(_send(message))
        _sending.add(task)
        task.add_done_callback(_sending.discard)
        if len(_sending) >= AT_ONCE:
            await asyncio.wait(_sending, return_when=asyncio.FIRST_COMPLETED)


async def _send(message: Outgoing) -> None:
    """Whatever goes wrong, the message falls due again when its lease ends."""
    try:
        with suppress(StorageTrouble):
            if parcel := await threads.chore(delivery.prepare, message):
                answer = await on_own_thread(transport.send, parcel)
                await threads.write(delivery.conclude, message, parcel, answer)
    except Exception:
        logger.exception("Could not send %s", message)


async def forget_ended() -> None:
    await threads.chore(services.forget_ended)


DUTIES = [(send_due, 1), (forget_ended, 3600)]
