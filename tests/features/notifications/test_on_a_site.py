import pytest

from games.rules.match import DAY_SECONDS
from tests.support.clients import ApiPlayer, submit
from tests.support.processes import LONG_PATIENCE, Site, until
from tests.support.push import PushService


@pytest.mark.slow
def test_a_hung_service_holds_up_no_other_and_a_notice_survives_a_restart():
    with PushService() as service, Site(DOUBLECROSS_PUSH_HOSTS=service.origin) as site:
        hung, working = service.device(), service.device()
        hung.status = None
        rival = ApiPlayer(site)
        with site.client() as browser:
            for device in (hung, working):
                assert submit(browser, "/notifications/on/", **device.fields).status_code == 204
            submit(browser, f"/m/{(code := rival.create(turn_seconds=DAY_SECONDS))}/join/")
        until(lambda: hung.requests and working.titles == ["Your match has begun"])
        rival.draw(code, 0)
        site.restart()
        until(lambda: "Your turn" in working.titles, LONG_PATIENCE)
        assert len(service.signers) == 1
