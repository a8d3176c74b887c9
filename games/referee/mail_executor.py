"""Release 1.0's `mail.outbox`, for programs that wait on it until their mail has left."""

from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

from django.utils import timezone

from games.referee.post import attempt
from games.services import mail, outbox


class AfterTheMail(ThreadPoolExecutor):
    def submit(self, fn: Any, /, *args: Any, **kwargs: Any) -> Future[Any]:
        """Mail that fails stays in the outbox, for a server to try again."""
        while message := outbox.claim_next(mail.CHANNEL, timezone.now()):
            if attempt(message, mail.send):
                outbox.remove(message)
        return super().submit(fn, *args, **kwargs)


executor = AfterTheMail(1, "mail")
