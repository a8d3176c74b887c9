import re

import pytest
from django.test import Client

from config.languages import SHIPPED
from games.models import User
from games.services import endings, new_matches
from tests.support import play
from tests.support.reading import inside, words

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


@pytest.mark.parametrize("language", SHIPPED)
def test_the_picker_names_each_language_in_itself(client, language):
    picker = inside(client.get("/", headers={"Accept-Language": language}), "form", "/language/")
    assert {"English", "Deutsch", "Русский"} <= set(re.findall(">([^<]+)</button>", picker))


@pytest.mark.parametrize("language", SHIPPED)
def test_what_is_wrong_with_a_password_is_never_said_in_english(client, language):
    def errors(language, first, second):
        fields = {"username": "Wanderer", "password1": first, "password2": second}
        page = client.post("/accounts/signup/", fields, headers={"Accept-Language": language})
        return set(re.findall("<li>(.+?)</li>", inside(page, "ul", "errorlist")))

    for passwords in (
        ("123456", "123456"),
        ("one long password", "another"),
        ("a\0", ""),
        ("", ""),
    ):
        english, own = errors("en", *passwords), errors(language, *passwords)
        assert len(own) == len(english) > 0
        assert own.isdisjoint(english)


@pytest.mark.parametrize(
    ("language", "results"),
    [
        ("es", ["Victoria", "Derrota"]),
        ("pt-br", ["Vitória", "Derrota"]),
        ("ru", ["Победа", "Поражение"]),
    ],
)
def test_one_matchs_result_is_no_plural(ada, bo, as_user, language, results):
    play.draw(code := play.start(ada, bo), 0, 1)
    endings.resign_match(code, bo.pk)
    pages = [
        as_user(it).get("/history/", headers={"Accept-Language": language}) for it in (ada, bo)
    ]
    assert [words(inside(page, "p", 'class="outcome')) for page in pages] == results


def test_a_sign_or_a_question_mark_keeps_its_side_of_a_figure_in_arabic(ada, bo, as_user):
    code = play.finished(ada, bo, rated=True)
    marked = re.compile(r"[+−]\d+|\d+\?")
    for path in (f"/m/{code}/", f"/m/{code}/replay/", "/history/", "/players/Ada/"):
        page = as_user(ada).get(path, headers={"Accept-Language": "ar"})
        text = words(re.sub('<(script|bdi dir="ltr"|select).*?</\\w+>', "", page.text, flags=re.S))
        assert marked.search(text)
        assert marked.findall(re.sub("\u2066.*?\u2069|\\d+\\+\\d+", "", text)) == []


@pytest.mark.parametrize(
    ("address", "fields", "page"),
    [
        ("/accounts/login/", {"next": "/history/"}, "/accounts/login/?next=%2Fhistory%2F"),
        ("/accounts/rename/", {}, "/accounts/rename/"),
        ("/accounts/password/", {}, "/accounts/password/"),
        ("/accounts/delete/", {}, "/accounts/data/"),
        ("/players/Bo/challenge/", {"rows": 99}, "/players/Bo/"),
        ("/tournaments/new/", {"rows": 99}, "/tournaments/new/"),
        ("/import/", {"record": "?"}, "/import/"),
    ],
)
def test_changing_language_on_a_form_with_an_error_comes_back_to_it(
    ada, bo, as_user, address, fields, page
):
    refused = as_user(ada).post(address, fields)
    assert "errorlist" in refused.text
    (picker,) = re.findall('action="(/language/.+?)"', refused.text)
    assert as_user(ada).post(picker, {"language": "de"}).url == page


def test_so_does_a_newcomer_whose_password_was_refused(client):
    refused = client.post("/accounts/signup/", {"username": "Kim", "password1": "123"})
    (picker,) = re.findall('action="(/language/.+?)"', refused.text)
    page = client.post(picker, {"language": "de"}, follow=True)
    assert (page.request["PATH_INFO"], language_of(page)) == ("/accounts/signup/", 'de"')
