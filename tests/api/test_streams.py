"""The event stream and the challenge socket, on a running site."""

import io
import re
from contextlib import ExitStack
from zipfile import ZipFile

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.runtime import limits
from tests.support.clients import ApiPlayer, connect
from tests.support.processes import Site, until
from tests.support.visitors import Visitor, listening

pytestmark = pytest.mark.slow


def inbox(site, headers):
    return connect(f"ws://127.0.0.1:{site.port}/ws/inbox/", additional_headers=headers)


def test_a_bot_hears_of_everything_without_asking(site):
    owner, rival = Visitor(site).sign_up("bot"), ApiPlayer(site)
    bot = owner.api()
    earlier = rival.post("challenges", opponent=owner.name, rows=2, cols=2)["id"]
    with listening(bot) as events:

        def heard():
            event = next(events)
            return event["type"], event["match"]["id"], event["match"]["status"]

        assert next(events)["account"]["name"] == owner.name
        assert heard() == ("challenge", earlier, "waiting")
        rival.post(f"matches/{earlier}/cancel")
        assert heard() == ("match", earlier, "cancelled")
        code = rival.post("challenges", opponent=owner.name)["id"]
        assert heard() == ("challenge", code, "waiting")
        bot.post(f"matches/{code}/join")
        assert heard() == ("match", code, "playing")
        rival.draw(code, 5)
        assert next(events)["match"] == bot.match(code)


def test_a_challenger_hears_that_it_was_declined(site):
    owner, bot = Visitor(site).sign_up("person"), ApiPlayer(site)
    with listening(bot) as events:
        next(events)
        code = bot.post("challenges", opponent=owner.name)["id"]
        assert next(events)["match"]["status"] == "waiting"
        owner.submit(f"/m/{code}/decline/")
        assert next(events)["match"]["status"] == "cancelled"


def test_revoking_a_token_closes_its_stream_and_no_other(site):
    owner = Visitor(site).sign_up("bot")
    kept, revoked = owner.api(), owner.api()
    with listening(kept) as staying, listening(revoked) as leaving:
        assert next(staying)["type"] == next(leaving)["type"] == "ready"
        page = owner.http.get("/accounts/tokens/").text
        owner.submit(re.search(r"/accounts/tokens/\d+/revoke/", page)[0])
        assert [(event["type"], event["error"]) for event in leaving] == [
            ("closed", "invalid_token")
        ]
        ApiPlayer(site).post("challenges", opponent=owner.name)
        assert next(staying)["type"] == "challenge"


def test_streams_are_limited_and_hold_no_threads():
    with Site() as site:
        server, players = psutil.Process(site.process.pid), [ApiPlayer(site) for _ in range(5)]
        threads = server.num_threads()
        with ExitStack() as stack:
            streams = [
                stack.enter_context(listening(player))
                for player in players
                for _ in range(limits.STREAMS_PER_USER)
            ]
            assert {next(events)["type"] for events in streams} == {"ready"}
            assert players[0].http.get("events").json()["error"] == "too_fast"
            until(lambda: server.num_threads() < threads + 15)

        def has_room_again():
            with players[0].http.stream("GET", "events") as response:
                return response.status_code == 200

        until(has_room_again)
        assert "Traceback" not in site.log


def test_the_export_arrives_whole_from_a_real_server(site):
    player = ApiPlayer(site)
    code = player.create("local")
    with ZipFile(io.BytesIO(player.http.get("export").content)) as files:
        assert files.namelist()[-1].endswith(f"{code}.txt")


def test_the_challenge_socket_tells_its_user_and_closes_when_they_sign_out(site):
    owner = Visitor(site).sign_up("person")
    with inbox(site, owner.cookie) as socket:
        assert socket.recv(20) == "[]"
        code = ApiPlayer(site).post("challenges", opponent=owner.name)["id"]
        assert socket.recv(20) == f'["{code}"]'
        owner.submit("/accounts/logout/")
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(20)
    assert closed.value.rcvd.code == 4401


def test_the_challenge_socket_refuses_strangers_and_other_origins(site):
    cookie = Visitor(site).sign_up("person").cookie
    for headers in ({}, cookie | {"Origin": "http://elsewhere.example"}):
        with pytest.raises(InvalidStatus):
            inbox(site, headers)
