import re

import pytest
from django.test import Client

from games.models import User
from games.operations.audit import differences
from games.queries.leaderboard import Leaderboard
from games.queries.state import load
from tests.support import play
from tests.support.mail import deliver
from tests.support.play import PASSWORD

pytestmark = pytest.mark.django_db


def sign_up(client, name, **extra):
    return client.post(
        "/accounts/signup/",
        {"username": name, "password1": PASSWORD, "password2": PASSWORD} | extra,
    )


def sign_in(client, name, password=PASSWORD, **extra):
    return client.post("/accounts/login/", {"username": name, "password": password} | extra)


def signed_in_as(client):
    return client.get("/").wsgi_request.user


@pytest.mark.parametrize("name", ["Zoë", "李", "हिन्दी", "Ωμέγα", "مریم", "a.b_c-1"])
def test_names_may_be_in_any_script(client, name):
    assert sign_up(client, name).status_code == 302
    assert name in client.get(signed_in_as(client).get_absolute_url()).text


@pytest.mark.parametrize(
    ("first", "second"),
    [("Ada", "ADA"), ("Émile", "éMILE"), ("Straße", "STRASSE"), ("Ada", "Ａda")],
)
def test_names_are_unique_whatever_their_case(client, first, second):
    sign_up(Client(), first)
    page = sign_up(client, second).text
    assert "That name is taken" in page
    assert sign_in(client, second).status_code == 302


@pytest.mark.parametrize(
    "name", ["", "..", "a b", "a/b", "<b>", "~abc", "a\0", "x" * 31], ids=ascii
)
def test_an_impossible_name_is_refused_and_the_rest_is_kept(client, name):
    page = sign_up(client, name, email="kept@example.org").text
    assert ("errorlist" in page, "kept@example.org" in page, User.objects.count()) == (
        True,
        True,
        0,
    )


@pytest.mark.parametrize(
    "enter", [lambda c: sign_up(c, "Cy"), lambda c: sign_in(c, "Bo")], ids=["up", "in"]
)
def test_signing_up_or_in_mid_match_keeps_seat_history_and_points(client, ada, bo, enter):
    guest = play.guest()
    client.force_login(guest)
    old, current = play.finished(guest, ada), play.start(guest, ada)
    enter(client)
    account = signed_in_as(client)
    assert (account.is_guest, load(current).seat_of(account.pk)) == (False, 0)
    assert old in client.get("/history/").text
    assert [(row.user, row.points) for _, row in Leaderboard().page(1)[1]] == [
        (account, 1),
        (ada, 0),
    ]
    assert list(differences()) == []


def test_signing_in_never_seats_an_account_against_itself(client, ada):
    guest = play.guest()
    client.force_login(guest)
    code = play.finished(guest, ada)
    sign_in(client, "Ada")
    assert [seat.user for seat in load(code).taken] == [guest, ada]
    assert Leaderboard().standing_of(ada).points == 0


def test_a_guest_picks_a_name_but_not_an_accounts(client, ada):
    assert "belongs to an account" in client.post("/accounts/name/", {"name": "ada"}).text
    client.post("/accounts/name/", {"name": "  Kim\u202e \n Lee "})
    assert signed_in_as(client).name == "Kim Lee"


def test_changing_the_password_signs_out_other_devices(client, ada):
    other = Client()
    for device in (client, other):
        sign_in(device, "Ada")
    new = "another long password"
    client.post(
        "/accounts/password/",
        {"old_password": PASSWORD, "new_password1": new, "new_password2": new},
    )
    assert (signed_in_as(client), signed_in_as(other).is_anonymous) == (ada, True)
    assert sign_in(other, "Ada", new).status_code == 302


def test_a_reset_link_points_at_the_site_whatever_the_host_header(client, settings, mailoutbox):
    settings.MAIL_ENABLED, settings.SITE_URL, settings.ALLOWED_HOSTS = (
        True,
        "https://dots.example",
        ["*"],
    )
    play.account("Ada", email="ada@example.org")
    client.post("/accounts/reset/", {"email": "ada@example.org"}, headers={"host": "other.example"})
    deliver()
    link = re.search(r"https://dots.example(/\S+)", mailoutbox[0].body)[1]
    new = "another long password"
    client.post(client.get(link).url, {"new_password1": new, "new_password2": new})
    assert sign_in(client, "Ada", new).status_code == 302
    assert "has been used" in Client().get(link).text


def test_without_mail_the_reset_page_points_to_the_operator(client):
    assert "Ask whoever runs it" in client.get("/accounts/reset/").text


def test_sign_up_can_be_closed(client, settings):
    settings.SIGNUP_OPEN = False
    assert (sign_up(client, "Ada").status_code, User.objects.count()) == (403, 0)
    assert "/accounts/signup/" not in client.get("/").text


@pytest.mark.parametrize(
    "target",
    [
        "https://other.example/",
        "//other.example",
        "/\\other.example",
        "javascript:1",
        "home",
        "/\n/x",
    ],
    ids=ascii,
)
def test_no_form_redirects_off_the_site(ada, target):
    responses = [
        sign_in(Client(), "Ada", next=target),
        sign_up(Client(), "Cy", next=target),
        Client().post("/accounts/name/", {"name": "Kim", "next": target}),
    ]
    assert [response.url for response in responses] == ["/"] * 3


def test_the_admin_shows_users_and_matches_and_can_ban(admin_client, ada):
    match = load(play.finished(ada, guest := play.guest())).match
    for path in ("user/", f"user/{ada.pk}/change/", "match/", f"match/{match.pk}/change/"):
        assert "Ada" in admin_client.get(f"/admin/games/{path}").text
    admin_client.post(f"/admin/games/user/{guest.pk}/change/", {"display_name": "Polite"})
    admin_client.post("/admin/games/user/", {"action": "ban", "_selected_action": ada.pk})
    assert User.objects.get(pk=guest.pk).name == "Polite"
    assert (Leaderboard().page(1)[1], sign_in(Client(), "Ada").status_code) == ([], 200)
