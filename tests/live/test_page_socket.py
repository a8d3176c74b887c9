"""A page hears that a part of it is out of date, for the topics that it was given."""

import json
import re

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import ApiPlayer, connect, submit
from tests.support.processes import PATIENCE

pytestmark = pytest.mark.slow


@pytest.fixture
def browser(site):
    with site.client() as client:
        yield client


def page_socket(site, **headers):
    return connect(f"ws://127.0.0.1:{site.port}/ws/page/", additional_headers=headers)


def lobby_ticket(browser):
    return re.search('id="lobby".*?data-follows="(.+?)"', browser.get("/watch/").text)[1]


def changed(socket):
    while not (frame := socket.recv(PATIENCE)).startswith("{"):
        pass
    return json.loads(frame)["changed"]


def test_a_part_is_told_at_once_and_on_news_but_not_with_a_forged_ticket(site, browser):
    ticket = lobby_ticket(browser)
    forged = {"cut": ticket[:-1], "topic": "lobby", "odd": ["é", None], "broken": "\ud800:x"}
    with page_socket(site) as socket:
        socket.send(json.dumps({"follow": {"lobby": ticket} | forged}))
        assert changed(socket) == ["lobby"]
        host = ApiPlayer(site)
        code = host.create(listed=True)
        assert changed(socket) == ["lobby"]
        host.post(f"matches/{code}/cancel")


def test_nonsense_is_ignored_and_a_flood_closes_it(site):
    with page_socket(site) as socket:
        for frame in ("", "[]", "{", '{"follow": 1}', b"\xff", '{"follow": {"a": {}}}'):
            socket.send(frame)
            assert socket.recv(PATIENCE) == "pong"

        def flood():
            while True:
                socket.send('{"ping": 1}')
                socket.recv(PATIENCE)

        with pytest.raises(ConnectionClosed, match="4429"):
            flood()


def test_it_closes_when_its_user_signs_out(site, browser):
    submit(browser, "/accounts/name/", name="Kim")
    with page_socket(site, Cookie=f"sessionid={browser.cookies['sessionid']}") as socket:
        socket.send('{"follow": {}}')
        assert {socket.recv(PATIENCE), socket.recv(PATIENCE)} == {"pong", "[]"}
        submit(browser, "/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4401"):
            changed(socket)
