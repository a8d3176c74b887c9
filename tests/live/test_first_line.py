import pytest

from tests.support.clients import ApiPlayer, pair
from tests.support.processes import until

pytestmark = pytest.mark.slow


def test_the_clock_starts_when_a_hidden_page_is_shown_again(site):
    host, guest = ApiPlayer(site), ApiPlayer(site)
    code = host.create()
    with host.socket(code) as page:
        page.send({"away": True})
        page.send({"ping": 1})
        page.expect("pong")
        assert guest.post(f"matches/{code}/join")["round"]["deadline"] is None
        page.send({"away": False})
        assert until(lambda: guest.match(code)["round"]["deadline"])


def test_the_referee_flags_an_empty_bank(site):
    code, first, second = pair(site, clock={"seconds": 1})
    first.draw(code, 0)
    second.draw(code, 1)
    until(lambda: first.match(code)["points"] == [0, 1])
    assert first.match(code)["round"]["time_left"] == [0, 1000]
