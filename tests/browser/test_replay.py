import re

from playwright.sync_api import expect

from tests.browser.pages import drawn_lines, press, status
from tests.support.clients import ApiPlayer, pair
from tests.support.play import SEAT_0_WINS
from tests.support.processes import until


def test_every_control_steps_and_the_address_follows(visitor, site):
    player = ApiPlayer(site)
    code = player.create("local", rows=2, cols=2)
    for line in SEAT_0_WINS:
        player.draw(code, line)
    page = visitor(f"/m/{code}/replay/", phone=True)
    steps = [
        (lambda: press(page, "Next line"), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.keyboard.press("End"), 12),
        (lambda: press(page, "Previous line"), 11),
        (lambda: page.get_by_role("slider").fill("4"), 4),
        (lambda: page.get_by_role("link", name="b2–c2").click(), 9),
        (page.reload, 9),
        (lambda: press(page, "Autoplay"), 12),
    ]
    for step, ply in steps:
        step()
        drawn_lines(page).to_have_count(ply)
        expect(page).to_have_url(re.compile(f"ply={ply}$"))
    expect(page.locator(".count b")).to_have_text(["3", "1"])


def test_a_line_that_the_clock_drew_is_marked(visitor, site):
    code, host, _ = pair(site, turn_seconds=1, start="swedish")
    until(lambda: host.match(code)["round"]["automatic"])
    page = visitor(f"/m/{code}/replay/?ply=1")
    status(page).to_contain_text("the clock drew")
    expect(page.locator(".line.automatic")).to_have_count(1)
    expect(page.locator('[data-drawn="border"]')).to_have_count(24)
    expect(page.locator(".turns a").first).to_contain_text("automatic")
