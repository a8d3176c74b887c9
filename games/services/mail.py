"""E-mail, through the outbox. Each kind is two templates under mail/: a subject and a body."""

import logging
import smtplib
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.core.mail import send_mail
from django.template.loader import render_to_string
from django.utils.http import urlsafe_base64_encode

from games.models import Outgoing, User
from games.queries.state import MatchState
from games.services.locking import writing
from games.services.outbox import Undeliverable
from games.services.outbox import post as post_message

logger = logging.getLogger(__name__)

CHANNEL = "mail"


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


def send(message: Outgoing) -> None:
    site = {"site_url": settings.SITE_URL, "site_name": settings.SITE_NAME}
    context = message.context | site | {"user": message.user}
    subject = " ".join(render_to_string(f"mail/{message.kind}_subject.txt", context).split())
    body = render_to_string(f"mail/{message.kind}.txt", context)
    try:
        send_mail(subject, body, None, [message.address])
    except smtplib.SMTPRecipientsRefused as error:
        if all(code >= 500 for code, _reason in error.recipients.values()):
            raise Undeliverable("the mail server knows no such recipient") from error
        raise
    logger.info("Sent %s", message)
