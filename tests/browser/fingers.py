"""Real touches, as the browser gets them from a screen. Places are (x, y) in cells from dot a1."""

from itertools import pairwise

from tests.browser.pages import line

STEPS = 6


def pixels(page, *places):
    first = line(page, 0).bounding_box()
    cell = first["width"]
    return [(first["x"] + x * cell, first["y"] + (y + 0.5) * cell) for x, y in places]


def middle(locator):
    area = locator.bounding_box()
    return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2


class Fingers:
    def __init__(self, page):
        self.page, self.session = page, page.context.new_cdp_session(page)

    def touch(self, kind, *points):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
        event = {"type": f"touch{kind}", "touchPoints": touches}
        self.session.send("Input.dispatchTouchEvent", event)

    def stroke(self, *places, lift=True):
        path = pixels(self.page, *places)
        self.touch("Start", path[0])
        for (x, y), (to_x, to_y) in pairwise(path):
            for share in (step / STEPS for step in range(1, STEPS + 1)):
                self.touch("Move", (x + (to_x - x) * share, y + (to_y - y) * share))
        if lift:
            self.touch("End")
