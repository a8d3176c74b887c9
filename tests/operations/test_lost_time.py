"""A real server and a real database, stopped for longer than a player's bank."""

import time
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.clients import pair
from tests.support.processes import Postgres, Site, frozen, until

BANK_SECONDS = 8


@contextmanager
def crashed(postgres):
    postgres.kill()
    yield
    postgres.start()


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["server frozen", "database frozen", "database crashed"])
def test_a_line_sent_during_an_outage_is_charged_none_of_it(request, fault):
    with ExitStack() as stack:
        variables = {}
        if fault != "server frozen":
            request.getfixturevalue("postgres")  # skipped where it is not installed
            postgres = stack.enter_context(Postgres())
            variables["DATABASE_URL"] = postgres.url()
        site = stack.enter_context(Site(**variables))
        code, first, second = pair(site, clock={"seconds": BANK_SECONDS})
        socket = stack.enter_context(first.socket(code))
        first.draw(code, 0)
        began, move = time.monotonic(), {"round": 1, "ply": 2, "line": 2}
        second.draw(code, 1)
        if fault == "database crashed":
            outage = crashed(postgres)
        else:
            outage = frozen((site if fault == "server frozen" else postgres).process.pid)
        with outage:
            thought = time.monotonic() - began
            socket.send(move)
            time.sleep(BANK_SECONDS + 1)
            resumed = time.monotonic()
        until(lambda: first.http.post(f"matches/{code}/lines", json=move).status_code != 503)
        thought += time.monotonic() - resumed
        round_ = first.match(code)["round"]
        assert round_["lines"] == [0, 1, 2]
        assert round_["time_left"][0] >= (BANK_SECONDS - thought) * 1000
