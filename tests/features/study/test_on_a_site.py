"""Reviews in a real server's pool."""

from pathlib import Path

import pytest

from games.coach import diagrams
from tests.coach.games import played
from tests.records import samples
from tests.support.clients import is_complete
from tests.support.processes import LONG_PATIENCE, Site, until


@pytest.mark.slow
def test_reviews_survive_a_killed_server_which_never_loads_the_kernel_itself():
    with Site() as site, site.client() as http:

        def post(address, **fields):
            token = {"X-CSRFToken": http.cookies["csrftoken"]}
            return http.post(address, data=fields, headers=token)

        def begin(game):
            address = post("/import/", text=samples.native(game)).headers["Location"].split("?")[0]
            assert post(f"{address}begin/").status_code == 204
            return f"{address}progress/"

        def has_begun(address):
            return 'class="proved" d="M' in http.get(address).text

        http.get("/import/")
        short = begin(diagrams.GREEDY)
        until(lambda: is_complete(http.get(short)), LONG_PATIENCE, "the engine to warm up")
        finished = http.get(short).text
        long = begin(played((6, 6), 1))
        until(lambda: has_begun(long), LONG_PATIENCE, "the first stretch")
        site.restart()
        assert http.get(short).text == finished
        until(lambda: is_complete(http.get(long)), LONG_PATIENCE, "the review to go on")
        assert "lines are proved" in http.get(long).text

        maps = Path(f"/proc/{site.process.pid}/maps")
        assert not maps.exists() or "numpy" not in maps.read_text()
        assert site.manage("audit").returncode == 0
        assert "Traceback" not in site.log
