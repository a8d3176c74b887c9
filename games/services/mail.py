"""E-mail, through the outbox. Each kind is two templates under mail/: a subject and a body."""

import logging
import smtplib
from collections.abc import Callable
from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.http import urlsafe_base64_encode
from django.utils.timesince import timeuntil

from games.models import Outgoing, User
from games.queries.state import MatchState
from games.services.locking import writing
from games.services.outbox import Undeliverable
from games.services.outbox import post as post_message

logger = logging.getLogger(__name__)

CHANNEL = "mail"
HOUR = timedelta(hours=1)


def post(
    kind: str, user: User, context: dict[str, Any], address: str = "", topic: str = ""
) -> None:
    if settings.MAIL_ENABLED:
        post_message(CHANNEL, kind, user, address or user.email, context, topic)


def announce_turn(state: MatchState) -> None:
    round_ = state.live_round
    if not (settings.MAIL_ENABLED and state.match.is_slow and round_):
        return
    user = state.seat(round_.turn).user
    if user and user.is_active and user.email and user.email_on_turn:
        opponents = ", ".join(seat.label for seat in state.others(round_.turn))
        context = {"opponent": opponents, "path": state.match.get_absolute_url()}
        if state.deadline:
            context["deadline"] = state.deadline.isoformat()
        post("your_turn", user, context, topic=f"turn {state.match.code}")


def post_reset_links(users: list[User]) -> None:
    """With nobody to write to it stores a dead message, so that the wait gives nothing away."""
    with writing():
        for user in users:
            uid = urlsafe_base64_encode(str(user.pk).encode())
            context = {"uid": uid, "token": default_token_generator.make_token(user)}
            post("reset", user, context, topic="reset")
        if not users:
            post_message(CHANNEL, "reset", None, "", {}, topic="reset", keep=timedelta())


def prepare(message: Outgoing) -> Callable[[], None]:
    site = {"site_url": settings.SITE_URL, "site_name": settings.SITE_NAME}
    context = message.context | site | {"user": message.user}
    if deadline := context.get("deadline"):
        context["time_left"] = _time_left(datetime.fromisoformat(deadline))
    subject = " ".join(render_to_string(f"mail/{message.kind}_subject.txt", context).split())
    body = render_to_string(f"mail/{message.kind}.txt", context)
    return partial(_send, message, subject, body)


def _send(message: Outgoing, subject: str, body: str) -> None:
    try:
        send_mail(subject, body, None, [message.address])
    except (smtplib.SMTPRecipientsRefused, smtplib.SMTPResponseException) as error:
        code, words = reply_in(error)
        if code >= 500:  # at any step, this means "do not ask again"
            raise Undeliverable(f"the mail server answered {code} {words!r}") from error
        raise
    logger.info("Sent %s", message)


def reply_in(
    error: smtplib.SMTPRecipientsRefused | smtplib.SMTPResponseException,
) -> tuple[int, str]:
    """The mail server's code and its own words. A message has one recipient."""
    words: bytes | str
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        ((code, words),) = error.recipients.values()
    else:
        code, words = error.smtp_code, error.smtp_error
    return code, words.decode(errors="replace") if isinstance(words, bytes) else words


def _time_left(deadline: datetime) -> str:
    """In whole hours, where there are any. A few minutes in the outbox do not cost one."""
    now = timezone.now()
    hours = (deadline - now + timedelta(minutes=5)) // HOUR
    return timeuntil(now + hours * HOUR if hours > 0 else deadline, now)
