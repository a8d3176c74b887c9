import pytest
from django.test import Client

from games.models import User
from games.services import new_matches
from tests.support import play

pytestmark = pytest.mark.django_db


def language_of(response):
    return response.text.split('<html lang="')[1].split(">")[0]


@pytest.mark.parametrize(
    ("asked", "shown"),
    [
        ("es-MX", 'es"'),
        ("pt", 'pt-br"'),
        ("zh-CN", 'zh-hans"'),
        ("ar", 'ar" dir="rtl"'),
        ("fi", 'en"'),
    ],
)
def test_the_browsers_language_is_the_default(client, asked, shown):
    assert language_of(client.get("/", headers={"Accept-Language": asked})) == shown


def test_a_choice_overrides_it_and_follows_the_player_to_another_browser(ada, as_user):
    assert as_user(ada).post("/language/?next=/history/", {"language": "de"}).url == "/history/"
    elsewhere = as_user(ada).get("/", headers={"Accept-Language": "fr"})
    assert (language_of(elsewhere), elsewhere.cookies["django_language"].value) == ('de"', "de")


def test_a_choice_made_as_nobody_stays_with_the_guest():
    browser = Client()
    browser.post("/language/", {"language": "hi"})
    browser.post("/play/", {"mode": "local"}, follow=True)
    assert User.objects.values_list("language", "chose_language").get() == ("hi", True)


def test_an_unknown_language_is_refused(client):
    assert client.post("/language/", {"language": "../de"}).status_code == 422


def test_a_preview_shows_four_players_in_any_script(ada, client):
    code = new_matches.play_local(
        ada, play.small(seat_count=4), ["مريم", "प्रिया", "明", "Иван"]
    ).match.code
    play.draw(code, *play.SEAT_0_WINS)
    assert client.get(f"/m/{code}/preview.png").content.startswith(b"\x89PNG")


@pytest.mark.parametrize("is_same_visit", [True, False])
def test_a_visitors_choice_goes_to_an_account_only_in_the_same_visit(client, ada, is_same_visit):
    assert client.post("/language/", {"language": "hi"}).cookies["language_of"]["max-age"] == 600
    if not is_same_visit:
        del client.cookies["language_of"]
    client.post("/accounts/login/", {"username": "Ada", "password": play.PASSWORD}, follow=True)
    ada.refresh_from_db()
    assert (ada.language == "hi", ada.chose_language) == (is_same_visit, is_same_visit)


def test_nothing_of_one_account_is_left_for_the_next(client, ada, bo):
    client.force_login(ada)
    client.post("/language/", {"language": "de"})
    client.post("/play/", {"mode": "local", "name0": "Grandpa"})
    home = client.post(
        "/accounts/login/", {"username": "Bo", "password": play.PASSWORD}, follow=True
    )
    bo.refresh_from_db()
    assert (language_of(home), bo.language, "Grandpa" in home.text) == ('en"', "", False)
