from datetime import timedelta

import httpx
import pytest
from django.utils import timezone, translation

from games.models import Outgoing
from games.referee import post
from games.services import mail, outbox
from tests.support import play
from tests.support.clients import submit
from tests.support.mail import MailServer, deliver
from tests.support.processes import Site, until


@pytest.mark.parametrize(
    ("clock", "opted_in", "expected"), [(86_400, True, 1), (86_400, False, 0), (30, True, 0)]
)
def test_a_player_who_opts_in_is_mailed_once_for_each_turn_on_the_one_day_clock(
    ada, settings, mailoutbox, clock, opted_in, expected
):
    settings.MAIL_ENABLED, settings.SITE_URL = True, "https://dots.example"
    bo = play.account("Bo", email="bo@example.org", email_on_turn=opted_in)
    code = play.start(ada, bo, turn_seconds=clock)
    play.draw(code, 0, 2, 6, 7)  # Bo closes a box and is still to move
    deliver()
    assert [(m.to, m.subject) for m in mailoutbox] == [
        (["bo@example.org"], "Your turn against Ada")
    ] * expected
    assert all(f"https://dots.example/m/{code}/" in message.body for message in mailoutbox)


@pytest.mark.parametrize(
    ("mood", "is_done"), [("accept", True), ("busy", False), ("refuse", True), ("hang", False)]
)
def test_only_a_passing_failure_is_tried_again(ada, settings, mood, is_done):
    settings.MAIL_ENABLED, settings.EMAIL_TIMEOUT = True, 0.1 if mood == "hang" else 30
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    mail.post("address_changed", ada, {}, "ada@example.org")
    with MailServer(mood) as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        assert post.attempt(Outgoing.objects.get(), mail.send) == is_done
        assert len(server.messages) == (mood == "accept")


def test_a_message_is_leased_then_retried_ever_later(ada):
    outbox.post("mail", "reset", ada, "ada@example.org", {})
    now, pauses = timezone.now(), []
    for _ in range(3):
        message = outbox.claim_next("mail", now)
        assert outbox.claim_next("mail", now) is None
        outbox.retry(message, now)
        pauses.append(Outgoing.objects.get().due_at - now)
        now += pauses[-1]
    assert pauses == [timedelta(seconds=seconds) for seconds in (5, 10, 20)]


def test_a_message_is_sent_in_its_recipients_language_unless_it_is_too_old(db):
    user, heard = play.account("Cy", language="de"), []
    for keep in (outbox.KEEP, timedelta()):
        outbox.post("pigeon", "hello", user, "loft", {}, keep=keep)
    for message in Outgoing.objects.all():
        assert post.attempt(message, lambda _message: heard.append(translation.get_language()))
    assert heard == ["de"]


def test_a_reset_waits_for_no_mail_server_and_leaves_later():
    with MailServer("busy") as server, Site(EMAIL_URL=server.url) as site:
        with httpx.Client(base_url=site.url, trust_env=False, timeout=30) as browser:
            passwords = {"password1": play.PASSWORD, "password2": play.PASSWORD}
            submit(browser, "/accounts/signup/", username="Ada", email="a@example.org", **passwords)
            for address in ("nobody@example.org", "a@example.org"):
                assert "on its way" in submit(browser, "/accounts/reset/", email=address).text
        until(lambda: "Will try reset by mail again" in site.log)
        server.mood = "accept"
        (message,) = until(lambda: server.messages, 60)
        assert (message["To"], "/accounts/reset/" in message.get_content()) == (
            "a@example.org",
            True,
        )
