"""Every socket message, tried by everyone."""

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import ApiPlayer, MatchSocket, pair, submit

pytestmark = pytest.mark.slow

MOVE, PHRASE = {"round": 1, "ply": 0, "line": 0}, {"say": "luck"}
OUTSIDER = 'data-error="not_your_seat"'
# A frame, whether the match is public, and what the opponent, a stranger, a spectator and a
# signed-out player each hear back.
TABLE = [
    (MOVE, False, ['data-error="not_your_turn"', OUTSIDER, OUTSIDER, OUTSIDER]),
    (PHRASE, True, ['data-seat="1"', OUTSIDER, OUTSIDER, OUTSIDER]),
    (PHRASE, False, ['data-seat="1"', "data-name=(?!.A watcher)", *["A watcher"] * 2]),
    ({"sync": 1}, False, ['data-plays="1"', 'data-plays=""', 'data-plays=""', 'data-plays=""']),
    ({"ping": 1}, False, ["pong"] * 4),
]


def cookie(browser):
    return {"Cookie": f"sessionid={browser.cookies['sessionid']}"}


@pytest.fixture
def browser(site):
    with site.client() as client:
        yield client


@pytest.mark.parametrize(
    ("frame", "is_public", "answers"), TABLE, ids=["move", "say in public", "say", "sync", "ping"]
)
def test_who_may_send_what(site, browser, frame, is_public, answers):
    code = (
        submit(browser, "/play/", mode="private", listed=is_public)
        .headers["location"]
        .split("/")[2]
    )
    opponent, dead_cookie = ApiPlayer(site), cookie(browser)
    version = opponent.post(f"matches/{code}/join")["version"]
    submit(browser, "/accounts/logout/")
    sockets = [
        opponent.socket(code),
        ApiPlayer(site).socket(code),
        MatchSocket(site, code),
        MatchSocket(site, code, dead_cookie),
    ]
    for socket, answer in zip(sockets, answers, strict=True):
        with socket:
            socket.send(frame)
            socket.expect(answer)
    assert opponent.match(code)["version"] == version


def test_a_socket_closes_when_its_user_signs_out(site, browser):
    code, *_ = pair(site)
    submit(browser, "/accounts/name/", name="Kim")
    with MatchSocket(site, code, cookie(browser)) as socket:
        submit(browser, "/accounts/logout/")
        with pytest.raises(ConnectionClosed, match="4401"):
            socket.expect("never sent")
