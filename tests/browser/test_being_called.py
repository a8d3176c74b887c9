"""A player who is on another page when a round begins."""

from playwright.sync_api import expect

from tests.browser.pages import draw, meet, press, start, status
from tests.support.play import SEAT_0_WINS

IS_ON_TOP = """element => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def test_the_next_round_waits_for_a_guest_who_reads_the_review_and_calls_them(visitor):
    reader, other = pages = visitor(phone=True), visitor()
    meet(reader, other, turn_seconds="10+5")
    draw(pages, *SEAT_0_WINS)
    reader.get_by_role("link", name="Review").click()
    reader.wait_for_url("**/review/*")
    expect(other.locator(".presence.here")).to_have_count(0)
    press(other, "Next round")
    status(other).to_contain_text("to open the board")
    expect(other.locator("#clock")).to_be_empty()
    expect(reader.locator("#banner")).to_contain_text("The next round has begun")
    reader.get_by_role("link", name="Go to the board").click()
    status(reader).to_have_text("Your turn")
    expect(other.locator("#clock")).not_to_be_empty()


def test_the_call_covers_nothing_and_moves_nothing(visitor):
    host = visitor(phone=True)
    start(host, "Play a friend")
    guest = visitor(host.url)
    host.goto("/analysis/")
    places = [host.locator(part).bounding_box() for part in ("#board", ".identity")]
    press(guest, "Join")
    expect(host.get_by_role("link", name="Go to the board")).to_be_in_viewport(ratio=1)
    for control in host.locator(".masthead :is(a, button):visible").all():
        assert control.evaluate(IS_ON_TOP)
    assert [host.locator(part).bounding_box() for part in ("#board", ".identity")] == places
