import pytest
from playwright.sync_api import expect

from tests.browser.pages import line, meet

SCREENS = [(360, 640), (640, 360), (568, 320), (820, 1180), (1280, 800)]
LEAST_CELLS = {6: [47, 42, 36, 95, 90], 12: [24, 22, 19, 50, 46]}


@pytest.mark.parametrize("side", LEAST_CELLS)
def test_the_board_takes_the_room_and_the_rest_still_fits(visitor, side):
    host, page = visitor(), visitor(phone=True)
    meet(host, page, rows=side, cols=side, turn_seconds=120)
    for (width, height), least in zip(SCREENS, LEAST_CELLS[side], strict=True):
        page.set_viewport_size({"width": width, "height": height})
        for part in ("#player0", "#player1", "#board", "#status", "#clock"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert line(page, 0).bounding_box()["width"] >= least, (width, height)
