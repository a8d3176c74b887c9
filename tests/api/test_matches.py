import json
from datetime import datetime

import pytest
from django.test import Client
from django.utils import timezone

from games.runtime import limits
from tests.support import play


class Caller:
    def __init__(self, token=None):
        self.client = Client(enforce_csrf_checks=True)
        token = self.post("guests").json()["token"] if token is None else token
        self.client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {token}"

    def get(self, path):
        return self.client.get(f"/api/v1/{path}")

    def post(self, path, body=""):
        text = body if isinstance(body, str) else json.dumps(body)
        return self.client.generic("POST", f"/api/v1/{path}", text, "application/json")


def error(response):
    assert set(response.json()) == {"error", "detail"}
    return response.status_code, response.json()["error"]


@pytest.fixture
def host(db):
    return Caller()


@pytest.fixture
def guest(db):
    return Caller()


@pytest.fixture
def url(host, guest):
    url = f"matches/{host.post('matches', {'mode': 'private'}).json()['id']}"
    guest.post(f"{url}/join")
    return url


def test_a_waiting_match(host):
    match = host.post("matches", {"mode": "private", "rows": 3, "cols": 4}).json()
    expected = {
        "status": "waiting",
        "rows": 3,
        "cols": 4,
        "you": 0,
        "points": [0, 0],
        "round": None,
    }
    assert match | expected == match
    assert match["players"][1] is None


def test_a_line_and_its_deadline(host, client, url):
    round_ = host.post(f"{url}/lines", {"round": 1, "ply": 0, "line": 17}).json()["round"]
    assert (
        round_ | {"number": 1, "lines": [17], "automatic": [], "turn": 1, "boxes": [0, 0]} == round_
    )
    assert round_["deadline"].endswith("Z")
    assert 0 < (datetime.fromisoformat(round_["deadline"]) - timezone.now()).total_seconds() <= 30
    assert client.get(f"/api/v1/{url}").json()["you"] is None


def test_a_whole_local_match_and_its_rematch(host):
    options = {"mode": "local", "rows": 2, "cols": 2, "rounds_to_win": 1}
    url = f"matches/{host.post('matches', options).json()['id']}"
    for number, lines in enumerate((play.TIE, play.SEAT_1_WINS), 1):
        match = host.post(f"{url}/rounds").json()
        for ply, line in enumerate(lines):
            assert match["you"] == match["round"]["turn"]
            match = host.post(f"{url}/lines", {"round": number, "ply": ply, "line": line}).json()
    assert (match["status"], match["winner"], match["points"]) == ("finished", 1, [0, 1])
    assert (match["round"]["turn"], match["round"]["deadline"]) == (None, None)
    assert host.post(f"{url}/rematch").json()["status"] == "playing"


@pytest.mark.parametrize("line", [-1, 84, 7.5, 7.0, True, None, "7", [7], 10**30])
def test_a_line_that_is_no_line_is_refused(host, url, line):
    assert error(host.post(f"{url}/lines", {"round": 1, "ply": 0, "line": line}))[0] == 422
    assert host.get(url).json()["round"]["lines"] == []


@pytest.mark.parametrize(
    "body", ["", "not json", "[]", "7", "null", "[" * 9000, " " * 20_000 + "{}"], ids=len
)
def test_a_body_that_is_no_object_is_refused(host, url, body):
    assert error(host.post(f"{url}/lines", body)) == (422, "malformed")


@pytest.mark.parametrize(
    "wrong",
    [
        {"mode": "x"},
        {"rows": 1},
        {"cols": 13},
        {"rows": "6"},
        {"rounds_to_win": 6},
        {"turn_seconds": 0},
        {"turn_seconds": 86_401},
        {"level": "god"},
        {"names": ["a\0", "b"]},
        {"names": ["\ud800", "b"]},
    ],
    ids=ascii,
)
def test_bad_options_are_refused(host, wrong):
    assert error(host.post("matches", {"mode": "private"} | wrong))[0] == 422


def test_errors_come_in_their_stated_order(host, guest, url, monkeypatch):
    stranger, good = Caller(), {"round": 1, "ply": 0, "line": 0}
    assert error(Caller("wrong").post("matches/nothing/lines", "{")) == (401, "invalid_token")
    assert error(stranger.post("matches/nothing/lines", "{")) == (404, "unknown_match")
    assert error(stranger.post(f"{url}/lines", "{")) == (403, "not_your_seat")
    assert error(guest.post(f"{url}/lines", good | {"ply": 5, "line": 84})) == (422, "off_board")
    assert error(guest.post(f"{url}/lines", good | {"ply": 5})) == (409, "stale_ply")
    assert error(guest.post(f"{url}/lines", good)) == (409, "not_your_turn")
    host.post(f"{url}/lines", good)
    assert error(guest.post(f"{url}/lines", good | {"ply": 1})) == (409, "line_taken")
    assert error(stranger.post(f"{url}/join")) == (409, "match_full")
    guest.post(f"{url}/resign", {"scope": "round"})
    assert error(guest.post(f"{url}/lines", good)) == (409, "not_playing")
    monkeypatch.setattr(limits, "API_REQUESTS", limits.Limit("none", 0, 60))
    assert error(Caller("wrong").post("matches/nothing/lines", "{")) == (429, "too_fast")


def test_unknown_addresses_and_methods_answer_in_json(host):
    assert error(host.get("nothing")) == (404, "not_found")
    assert error(host.get("guests")) == (405, "wrong_method")


def test_a_browser_session_is_no_token(client, ada):
    client.force_login(ada)
    assert client.post("/api/v1/matches", {"mode": "local"}, "application/json").status_code == 401


def test_an_account_gets_a_token_for_its_password(host, ada):
    assert error(host.post("tokens", {"username": "Ada", "password": "no"}))[0] == 401
    answer = host.post("tokens", {"username": "ADA", "password": play.PASSWORD}).json()
    assert (
        Caller(answer["token"]).post("matches", {"mode": "quick"}).json()["players"][0]["name"]
        == "Ada"
    )
    assert answer["token"] not in str(list(ada.tokens.values()))


def test_the_leaderboard(client, ada, bo):
    play.finished(bo, ada)
    rows = client.get("/api/v1/leaderboard").json()["rows"]
    assert [(row["rank"], row["name"], row["points"]) for row in rows] == [
        (1, "Bo", 1),
        (2, "Ada", 0),
    ]


def test_the_schema_describes_a_move(client, db):
    schema = client.get("/api/v1/openapi.json").json()
    assert "post" in schema["paths"]["/api/v1/matches/{id}/lines"]
    assert schema["components"]["schemas"]["Move"]["required"] == ["round", "ply", "line"]
