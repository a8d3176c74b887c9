"""What a card leaves behind in a school's browser."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from games.models import User
from games.runtime import events
from games.services.cleanup import clean_up
from games.services.sign_outs import session_digest
from tests.features.classes.steps import taught_by

HOUR = timedelta(hours=1)


@pytest.fixture
def cards(ada):
    return [pupil.user.card for pupil in taught_by(ada)[1]]


def is_signed_in(browser, monkeypatch, after):
    then = timezone.now() + after
    with monkeypatch.context() as later:
        later.setattr(timezone, "now", lambda: then)
        browser.post("/play/", {"mode": "nonsense"})  # no use of the site renews it
        return browser.get("/").context["user"].is_authenticated


def test_a_cards_session_ends_with_the_browser_or_after_twelve_hours(client, cards, monkeypatch):
    signed_in = client.post(cards[0].get_absolute_url())
    saved_again = client.post("/play/", {"mode": "local"})
    for response in (signed_in, saved_again):
        assert (
            response.cookies["sessionid"]["max-age"],
            response.cookies["sessionid"]["expires"],
        ) == ("", "")
    assert is_signed_in(client, monkeypatch, 11.9 * HOUR)
    assert not is_signed_in(client, monkeypatch, 12.1 * HOUR)


def test_on_their_own_device_it_lasts_but_not_for_the_next_pupil(client, cards, monkeypatch):
    kept = client.post(cards[0].get_absolute_url(), {"own_device": "on"})
    assert kept.cookies["sessionid"]["max-age"] == 365 * 86_400
    assert is_signed_in(client, monkeypatch, 1000 * HOUR)
    assert client.post(cards[1].get_absolute_url()).cookies["sessionid"]["max-age"] == ""


def test_a_page_left_open_loses_its_sockets_with_the_session(client, cards, monkeypatch):
    client.post(cards[0].get_absolute_url())
    digest, told = session_digest(client.session.session_key), []
    monkeypatch.setattr(events, "publish", lambda *said: told.append(said))
    clean_up(timezone.now() + 13 * HOUR)
    assert told == [(f"user:{cards[0].user_id}", {"type": "signed_out", "session": digest})]


@pytest.mark.parametrize("signs_out", [True, False])
def test_one_pupils_language_is_not_the_next_ones(cards, signs_out):
    browser, (first, second, _third) = Client(headers={"Accept-Language": "fr"}), cards
    User.objects.update(language="en")
    browser.post(first.get_absolute_url())
    assert '<html lang="ar"' in browser.post("/language/", {"language": "ar"}, follow=True).text
    if signs_out:
        assert '<html lang="fr"' in browser.post("/accounts/logout/", follow=True).text
    assert '<html lang="fr"' in browser.post(second.get_absolute_url(), follow=True).text
    second.user.refresh_from_db()
    assert (second.user.language == "ar", second.user.chose_language) == (False, False)
    assert '<html lang="ar"' in browser.post(first.get_absolute_url(), follow=True).text


def test_a_nul_in_replace_the_card_is_refused(ada, cards, as_user):
    member = cards[0].user.memberships.get()
    path = f"{member.group.classroom.get_absolute_url()}people/{member.pk}/card/"
    assert as_user(ada).post(path, {"old": "a\0b"}).status_code == 422
