from datetime import timedelta

import pytest
from django.utils import timezone, translation

from games.models import Outgoing
from games.referee import delivery
from games.services import mail, outbox
from tests.support import play
from tests.support.clients import submit
from tests.support.mail import MailServer, deliver
from tests.support.processes import Site, until
from tests.support.threads import empty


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
        assert deliver() == is_done
        assert len(server.messages) == (mood == "accept")


@pytest.mark.parametrize(("code", "is_done"), [(554, True), (451, False)])
@pytest.mark.parametrize("step", [b"", b"AUTH", b"MAIL", b"RCPT", b"DATA", b"."])
def test_a_refusal_at_any_step_is_logged_in_the_servers_words(
    ada, settings, caplog, step, code, is_done
):
    settings.MAIL_ENABLED = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.EMAIL_HOST_USER = settings.EMAIL_HOST_PASSWORD = "dots"
    mail.post("address_changed", ada, {}, "ada@example.org")
    answers = {b"EHLO": b"250-hello\r\n250 AUTH PLAIN", b"AUTH": b"235 ok"}
    with MailServer(answers=answers | {step: b"%d Relay access denied" % code}) as server:
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", server.port
        assert deliver() == is_done
    (line,) = caplog.messages
    assert (str(code) in line, "Relay access denied" in line) == (True, True)


@pytest.mark.parametrize(
    ("days", "hours_late", "left"),
    [(1, 0, "1 day"), (3, 0, "3 days"), (7, 0, "1 week"), (1, 4.5, "19 hours")],
)
def test_the_turn_mail_says_how_long_is_left_when_it_leaves(
    ada, settings, mailoutbox, monkeypatch, days, hours_late, left
):
    settings.MAIL_ENABLED = True
    bo = play.account("Bo", email="bo@example.org", email_on_turn=True)
    play.draw(play.start(ada, bo, turn_seconds=days * 86_400), 0)
    later = timezone.now() + timedelta(hours=hours_late)
    monkeypatch.setattr(timezone, "now", lambda: later)
    deliver()
    (message,) = mailoutbox
    assert f"against Ada.\nTime left: {left}\n" in message.body.replace("\xa0", " ")


def test_a_message_is_leased_then_retried_ever_later(ada):
    outbox.post("mail", "reset", ada, "ada@example.org", {})
    now, pauses = timezone.now(), []
    for _ in range(3):
        message = outbox.take("mail", now)
        assert outbox.take("mail", now) is None
        outbox.retry(message, now)
        pauses.append(Outgoing.objects.get().due_at - now)
        now += pauses[-1]
    assert pauses == [timedelta(seconds=seconds) for seconds in (5, 10, 20)]


def test_a_message_is_sent_in_its_recipients_language_unless_it_is_too_old(db):
    user, heard = play.account("Cy", language="de"), []
    for keep in (outbox.KEEP, timedelta()):
        outbox.post("pigeon", "hello", user, "loft", {}, keep=keep)
    empty(delivery.Channel("pigeon", lambda _message: heard.append(translation.get_language())))
    assert not Outgoing.objects.exists()
    assert heard == ["de"]


@pytest.mark.slow
def test_a_reset_waits_for_no_mail_server_and_leaves_later():
    with MailServer("busy") as server, Site(EMAIL_URL=server.url) as site:
        with site.client() as browser:
            passwords = {"password1": play.PASSWORD, "password2": play.PASSWORD}
            submit(browser, "/accounts/signup/", username="Ada", email="a@example.org", **passwords)
            for address in ("nobody@example.org", "a@example.org"):
                assert "on its way" in submit(browser, "/accounts/reset/", email=address).text
        until(lambda: "Will try reset by mail again" in site.log)
        server.mood = "accept"
        (message,) = until(lambda: server.messages)
        assert (message["To"], "/accounts/reset/" in message.get_content()) == (
            "a@example.org",
            True,
        )
