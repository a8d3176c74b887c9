"""The opt-in e-mail that says it is your turn."""

import logging
from concurrent.futures import ThreadPoolExecutor

from django.conf import settings
from django.core.mail import send_mail
from django.db import transaction
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from games.queries.state import MatchState
from games.rules.match import DAY_SECONDS

logger = logging.getLogger(__name__)

# A slow mail server must not hold up a move.
outbox = ThreadPoolExecutor(1, "mail")


def announce_turn(state: MatchState) -> None:
    round_ = state.live_round
    if not (settings.MAIL_ENABLED and state.match.turn_seconds == DAY_SECONDS and round_):
        return
    user = state.seat(round_.turn).user
    if not (user and user.is_active and user.email and user.email_on_turn):
        return
    opponent = state.seat(1 - round_.turn).label
    context = {"opponent": opponent, "match": state.match, "site_url": settings.SITE_URL}
    subject = _("Your turn against %s") % opponent
    body = render_to_string("mail/your_turn.txt", context)
    transaction.on_commit(lambda: outbox.submit(_send, subject, body, user.email))


def _send(subject: str, body: str, address: str) -> None:
    try:
        send_mail(subject, body, None, [address])
    except Exception:
        logger.exception("Could not send a turn reminder")
