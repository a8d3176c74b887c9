import io
import re
from zipfile import ZipFile

import pytest

from games import records
from games.api.root import api as ninja_api
from games.features.lobby import services
from games.models import Token, User
from games.queries.leaderboard import Leaderboard
from games.services import endings, tokens
from tests.support import play

pytestmark = pytest.mark.usefixtures("audited")


def test_a_token_is_shown_once_stored_hashed_and_revoked_by_its_owner_alone(ada, bo, as_user):
    client = as_user(ada)
    made = client.post("/accounts/tokens/", {"label": "<b>laptop"})
    secret, token = made.context["secret"], Token.objects.get()
    assert secret in made.text
    assert "no-store" in made["Cache-Control"]
    assert secret not in str(list(Token.objects.values())) + str(dict(client.session))
    listed = client.get("/accounts/tokens/").text
    assert (secret in listed, "&lt;b&gt;laptop" in listed) == (False, True)
    as_user(bo).post(f"/accounts/tokens/{token.pk}/revoke/")
    assert tokens.owner(f"Bearer {secret}") == ada
    client.post(f"/accounts/tokens/{token.pk}/revoke/")
    assert tokens.owner(f"Bearer {secret}") is None


def test_an_overlong_label_is_kept_for_mending(ada, as_user):
    page = as_user(ada).post("/accounts/tokens/", {"label": "x" * 61})
    assert (page.status_code, "x" * 61 in page.text, Token.objects.count()) == (422, True, 0)


def test_guests_get_neither_token_pages_nor_a_bot_label(as_user, api):
    guest = play.guest()
    for path in ("/accounts/tokens/", "/accounts/bot/", "/accounts/tokens/1/revoke/"):
        assert as_user(guest).post(path, {"sure": "on"}).url.startswith("/accounts/login/")
    assert api(guest, "POST account/bot").status_code == 403


def test_a_bot_is_labelled_ranked_apart_and_kept_out_of_quick_match(ada, bo, as_user, api):
    play.finished(bo, ada)
    client, code = as_user(bo), play.start(ada, bo)
    assert "Finish or cancel" in client.post("/accounts/bot/", {"sure": "on"}, follow=True).text
    endings.resign_match(code, bo.pk)
    assert "Tick the box" in client.post("/accounts/bot/", follow=True).text
    assert not User.objects.get(pk=bo.pk).is_bot
    client.post("/accounts/bot/", {"sure": "on"})
    assert api(bo, "GET account").json()["bot"] is True
    assert '<span class="badge">Bot</span></h1>' in as_user().get("/players/Bo/").text
    for table, user in (("people", ada), ("bots", bo)):
        assert [row.user for _rank, row in Leaderboard(table=table).page(1)[1]] == [user]
    assert api(bo, "POST matches", mode="quick").status_code == 403


def test_challenges_through_the_api(ada, bo, api):
    sent = api(ada, "POST challenges", opponent="BO", rows=3, first="guest").json()
    assert (sent["status"], sent["rows"], sent["you"]) == ("waiting", 3, 1)
    assert [match["id"] for match in api(bo, "GET challenges").json()["matches"]] == [sent["id"]]
    assert api(ada, "GET challenges").json() == {"matches": []}
    assert api(bo, f"POST matches/{sent['id']}/join").json()["status"] == "playing"
    for body, status in (
        ({"opponent": "Nobody"}, 404),
        ({"opponent": "Ada"}, 422),
        ({"opponent": "Bo", "rows": "3"}, 422),
        ({"opponent": "\0"}, 422),
        ({}, 422),
    ):
        answer = api(ada, "POST challenges", **body)
        assert (answer.status_code, set(answer.json())) == (status, {"error", "detail"})


@pytest.mark.parametrize("path", ["account", "challenges", "history", "export", "events"])
def test_what_is_ones_own_needs_a_token(api, path):
    assert api(None, f"GET {path}").json()["error"] == "invalid_token"


def test_history_has_every_round_and_filters(ada, bo, api, monkeypatch):
    older = play.finished(bo, ada)
    newer = play.start(ada, bo)
    play.play_rounds(newer, play.TIE, [4])
    services.challenge(ada, bo, play.small())
    live, past = api(ada, "GET history").json()["matches"]
    assert [round_["lines"] for round_ in live["rounds"]] == [play.TIE, [4]]
    assert [bool(round_["deadline"]) for round_ in live["rounds"]] == [False, True]
    assert (past["id"], past["you"], past["winner"]) == (older, 1, 0)
    assert api(ada, "GET history?result=lost&opponent=b&kind=private").json()["matches"] == [past]
    for query in ("kind=chess", "page=x", f"opponent={'x' * 31}"):
        assert api(ada, f"GET history?{query}").status_code == 422
    monkeypatch.setattr("games.api.history.PAGE_SIZE", 1)
    assert api(ada, "GET history?page=2").json() == {"matches": [past], "has_next": False}


def test_a_record_and_the_export_read_back(ada, bo, api):
    code = play.finished(ada, bo)
    text = api(None, f"GET matches/{code}/record").content
    record = records.read(text)
    assert (record.players, list(record.rounds[0].lines)) == (("Ada", "Bo"), play.SEAT_0_WINS)
    with ZipFile(io.BytesIO(api(bo, "GET export").getvalue())) as files:
        assert files.read(files.namelist()[-1]) == text
    assert api(None, "GET matches/22222222/record").json()["error"] == "unknown_match"


def test_the_reference_shows_every_call_and_loads_nothing_from_elsewhere(as_user):
    page = as_user().get("/api/v1/docs").text
    for path in ninja_api.get_openapi_schema()["paths"]:
        assert f"<code>{path}</code>" in page
    assert not re.search(r'(src|href)="(https?:)?//', page)
    assert set(re.findall(r'href="#(\w+)"', page)) <= set(re.findall(r'id="(\w+)"', page))
