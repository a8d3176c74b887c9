"""The schema and the headers say what the API does."""

import time

import pytest

from games.api.root import api
from games.runtime import limits
from games.runtime.refusals import TooFast
from games.services import tokens
from tests.support import play


def test_the_schema_knows_which_calls_need_a_token_and_how_they_refuse(client, ada, bo):
    code = play.start(ada, bo)
    for path, methods in client.get("/api/v1/openapi.json").json()["paths"].items():
        for method, operation in methods.items():
            answer = client.generic(method.upper(), path.replace("{id}", code), "{}")
            needs_token = operation["security"] == [{"Bearer": []}]
            assert (answer.status_code == 401) == needs_token, path
            assert str(answer.status_code) in operation["responses"], path


@pytest.mark.parametrize("name", ["rows", "cols", "rounds_to_win", "turn_seconds"])
def test_the_ranges_in_the_schema_are_the_ones_enforced(client, ada, name):
    field = api.get_openapi_schema()["components"]["schemas"]["NewMatch"]["properties"][name]
    least, most = (field.get("anyOf", [field])[0][end] for end in ("minimum", "maximum"))
    headers = {"Authorization": f"Bearer {tokens.issue(ada)}"}
    answers = [
        client.post(
            "/api/v1/matches", {"mode": "private", name: value}, "application/json", headers=headers
        )
        for value in (least - 1, least, most, most + 1)
    ]
    assert [answer.status_code for answer in answers] == [422, 200, 200, 422]


def test_a_limit_says_when_its_window_closes(monkeypatch):
    limit, opened = limits.Limit("test", 1, 600), time.time()
    monkeypatch.setattr(time, "time", lambda: opened)
    limit.spend("someone")
    monkeypatch.setattr(time, "time", lambda: opened + 450)
    with pytest.raises(TooFast) as refused:
        limit.spend("someone")
    assert refused.value.retry_after == 151


def test_retry_after_is_that_of_the_limit_that_was_met(client, db, monkeypatch):
    monkeypatch.setattr(limits, "NEW_USERS", limits.Limit("users", 0, 86_400))
    assert 80_000 < int(client.post("/api/v1/guests")["Retry-After"]) <= 86_400
