"""Who holds an account, and what a second press does."""

import re

import pytest
from django.contrib.auth.forms import SetPasswordForm
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from games.models import Token, User
from games.operations.audit import differences
from games.services import guests, removal, tokens
from tests.support import play
from tests.support.mail import deliver
from tests.support.play import PASSWORD
from tests.web.test_accounts import sign_in, sign_up, signed_in_as

pytestmark = pytest.mark.django_db

NEW = {"new_password1": "another long password", "new_password2": "another long password"}


def hidden(page, name):
    return re.search(f'name="{name}" value="(.+?)"', page.text)[1]


def test_a_new_password_revokes_tokens_and_the_form_says_so(client, ada):
    tokens.issue(ada)
    client.force_login(ada)
    assert "revokes your API tokens" in client.get("/accounts/password/").text
    client.post("/accounts/password/", {"old_password": PASSWORD} | NEW)
    assert not Token.objects.exists()


def test_saving_a_stale_user_undoes_no_rating_and_no_ban(ada, bo):
    stale = User.objects.get(pk=ada.pk)
    play.finished(ada, bo, rated=True)
    removal.set_banned(ada, True)
    form = SetPasswordForm(stale, NEW)
    assert form.is_valid()
    form.save()
    ada.refresh_from_db()
    assert (ada.rating > 1500, ada.is_active) == (True, False)
    assert ada.check_password(NEW["new_password1"])


def test_the_audit_finds_a_lost_rating(ada, bo):
    play.finished(ada, bo, rated=True)
    assert list(differences()) == []
    User.objects.filter(pk=ada.pk).update(rating=1500)
    (found,) = differences()
    assert "Ada: the rating: stored 1500.0" in found


def test_a_banned_player_is_told_and_a_lifted_ban_revives_nothing(client, ada):
    away, secret = Client(), tokens.issue(ada)
    for device in (client, away):
        sign_in(device, "Ada")
    removal.set_banned(ada, True)
    assert "have banned you" in client.get("/").text
    assert "is banned" in sign_in(client, "Ada").text
    assert "banned" not in sign_in(client, "Ada", "a wrong guess").text
    removal.set_banned(ada, False)
    assert (signed_in_as(away).is_anonymous, tokens.owner(f"Bearer {secret}")) == (True, None)
    sign_in(away, "Ada")
    assert signed_in_as(away) == ada


def test_a_new_address_needs_the_password_and_the_old_one_is_told(client, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    client.force_login(play.account("Ada", email="old@example.org"))
    for password in ("", "a wrong guess"):
        client.post("/accounts/", {"email": "new@example.org", "password": password})
        assert User.objects.get().email == "old@example.org"
    client.post("/accounts/", {"email": "old@example.org", "email_on_turn": "on"})
    assert User.objects.get().email_on_turn
    client.post("/accounts/", {"email": "new@example.org", "password": PASSWORD})
    deliver()
    assert User.objects.get().email == "new@example.org"
    assert [(m.to, "new@example.org" in m.body) for m in mailoutbox] == [
        (["old@example.org"], True)
    ]


def test_a_player_changes_their_own_name(client, ada, bo):
    client.force_login(ada)

    def rename(name, password=PASSWORD):
        client.post("/accounts/rename/", {"username": name, "password": password})
        return signed_in_as(client).name

    assert [rename("Eve", "a wrong guess"), rename("B0"), rename("Admin")] == ["Ada"] * 3
    assert [rename(name) for name in ("ADA", "Eve", "Fay", "Gil")] == ["ADA", "Eve", "Fay", "Fay"]


def test_a_newcomers_other_forms_still_work_once_they_are_a_guest():
    browser = Client(enforce_csrf_checks=True)
    form = {"mode": "local", "csrfmiddlewaretoken": hidden(browser.get("/"), "csrfmiddlewaretoken")}
    assert [browser.post("/play/", form).status_code for _ in range(2)] == [302, 302]
    assert User.objects.count() == 1


@pytest.mark.parametrize("first_answer_arrived", [False, True])
def test_two_taps_on_sign_up_sign_up_once(first_answer_arrived):
    browser = Client(enforce_csrf_checks=True)
    token = hidden(browser.get("/accounts/signup/"), "csrfmiddlewaretoken")
    cookies = browser.cookies.output(header="")
    sign_up(browser, "Ada", csrfmiddlewaretoken=token)
    if not first_answer_arrived:
        browser.cookies = type(browser.cookies)(cookies)
    assert sign_up(browser, "Ada", csrfmiddlewaretoken=token).status_code == 302
    assert signed_in_as(browser) == User.objects.get()


def test_sending_the_token_form_again_makes_no_other_and_revives_none(client, ada):
    client.force_login(ada)
    form = {"once": hidden(client.get("/accounts/tokens/"), "once")}
    for _ in range(2):
        client.post("/accounts/tokens/", form)
    tokens.revoke(ada, Token.objects.get().pk)
    assert "already made" in client.post("/accounts/tokens/", form, follow=True).text
    assert not Token.objects.exists()


def test_taking_a_guest_over_does_not_read_the_accounts_history(ada, bo):
    def adopt():
        guest = play.guest()
        play.finished(guest, bo), play.finished(bo, guest), play.finished(guest, ada)
        with CaptureQueriesContext(connection) as queries:
            guests.adopt_guest(guest, ada)
        return [query["sql"] for query in queries]

    play.finished(ada, bo)
    own_rounds = f'"games_seat"."user_id" = {ada.pk}'
    assert not [sql for sql in adopt() if sql.startswith("SELECT") and own_rounds in sql]
    assert list(differences()) == []


def test_a_page_asked_for_with_an_old_cookie_does_not_delete_a_newer_one(ada, as_user):
    browser = as_user(ada)
    assert browser.post("/accounts/logout/").cookies["sessionid"].value == ""
    browser.cookies["sessionid"] = "from0before0signing0in"
    assert "sessionid" not in browser.get("/history/").cookies
