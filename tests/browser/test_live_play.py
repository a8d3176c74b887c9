import re
import time
from random import Random

import pytest
from playwright.sync_api import expect

from games.rules import Board
from tests.browser.pages import (
    choose,
    draw,
    drawn_lines,
    from_menu,
    line,
    meet,
    open_options,
    press,
    sign_up,
    signed_in_as,
    start,
    status,
)
from tests.support.play import SEAT_0_WINS
from tests.support.processes import LONG_PATIENCE, Site

# On 2×4 boxes these leave the top row as one chain, opened for seat 1.
CHAIN_OPENED = [0, 1, 2, 3, 4, 5, 6, 7, 12]
ALONG_THE_CHAIN = [13, 14, 15, 16]


class Wire:
    """Sits between a page and its socket, and can hold frames back."""

    def __init__(self, page):
        self.held, self.is_holding = [], False
        page.route_web_socket("**/ws/m/**", self.connect)
        page.reload()

    def connect(self, browser_end):
        self.browser_end, server_end = browser_end, browser_end.connect_to_server()
        browser_end.on_message(lambda frame: self.carry(server_end, frame))
        server_end.on_message(lambda frame: self.carry(browser_end, frame))

    def carry(self, end, frame):
        self.held.append((end, frame)) if self.is_holding else end.send(frame)

    def release(self):
        self.is_holding = False
        for end, frame in self.held:
            end.send(frame)


@pytest.mark.parametrize("trouble", ["slow", "dropped"])
def test_fast_taps_along_a_chain_are_all_drawn_on_a_bad_connection(visitor, trouble):
    host, guest = pages = visitor(), visitor(phone=True)
    meet(host, guest, cols=4)
    wire = Wire(guest)
    draw(pages, *CHAIN_OPENED)
    wire.is_holding = True
    for number in ALONG_THE_CHAIN:
        line(guest, number).tap()
    expect(guest.locator("[data-pending]:not([data-drawn])")).to_have_count(4)
    if trouble == "dropped":
        wire.held.clear()
        wire.browser_end.close()
    wire.release()
    for page in pages:
        expect(page.locator("#player1 .count b")).to_have_text("4")
        expect(page.locator(".line.last")).to_have_count(4)
    expect(guest.locator("[data-pending]")).to_have_count(0)
    status(guest).to_have_text("Box! Draw again")


def test_a_refused_line_is_taken_back_with_a_reason(visitor):
    host, guest = visitor(), visitor()
    meet(host, guest)
    second_tab = host.context.new_page()
    second_tab.goto(host.url)
    wire = Wire(second_tab)
    expect(second_tab.locator(".presence.here")).to_have_count(1)
    wire.is_holding = True
    line(second_tab, 5).click()
    draw((host, guest), 0)
    wire.release()
    expect(second_tab.get_by_role("alert")).to_contain_text("moved on")
    expect(second_tab.locator("[data-pending]")).to_have_count(0)
    drawn_lines(second_tab).to_have_count(1)


def test_a_tap_out_of_turn_says_so(visitor):
    host, guest = visitor(), visitor()
    meet(host, guest)
    line(guest, 0).click()
    expect(guest.get_by_role("alert")).to_have_text("It is not your turn.")


def test_a_silent_socket_is_replaced_as_after_a_phones_sleep(visitor):
    host, guest = visitor(), visitor(phone=True)
    meet(host, guest)
    wire = Wire(guest)
    expect(guest.locator(".presence.here")).to_have_count(1)
    wire.is_holding = True
    draw([host], 0)
    status(guest).to_have_text("Reconnecting…")
    wire.is_holding = False
    expect(line(guest, 0)).to_have_attribute("data-drawn", "0")


def test_both_players_come_back_after_the_server_restarts(visitor, running):
    site = running(Site())
    host, guest = pages = visitor(at=site, noisy=True), visitor(at=site, noisy=True)
    meet(host, guest, turn_seconds=120)
    draw(pages, 0)
    site.kill()
    status(host).to_have_text("Reconnecting…")
    line(guest, 1).click()
    site.start()
    drawn_lines(host).to_have_count(2)
    status(host).to_have_text("Your turn")


def test_during_an_outage_a_page_asks_over_http_and_opens_no_socket(visitor, running):
    """Firefox would hold back the one that could succeed, for up to a minute."""
    site = running(Site())
    page, sockets = visitor(at=site, noisy=True), []
    sign_up(page)
    start(page, "Same device")
    draw([page], 0)
    page.on("websocket", lambda socket: sockets.append(socket.url.split("/")[4]))
    site.kill()
    for _ in range(6):
        page.wait_for_event("requestfailed", lambda request: request.url.endswith("/up"))
    assert "m" not in sockets
    sockets.clear()
    with page.expect_websocket(
        lambda socket: "/ws/page/" in socket.url, timeout=1000 * LONG_PATIENCE
    ):
        site.start()
    draw([page], 1)
    assert sorted(sockets) == ["m", "page"]


def test_a_device_whose_clock_is_an_hour_off_shows_the_right_countdown(visitor):
    host, guest = visitor(), visitor()
    guest.clock.set_system_time(time.time() + 3600)
    meet(host, guest, turn_seconds=120)
    expect(guest.get_by_role("timer")).to_contain_text(re.compile(r"(?<!\d)(1:\d\d|0:[1-5]\d)"))


def test_quick_match_pairs_two_waiting_people_and_they_agree_a_rematch(visitor):
    one, other = pages = visitor(), visitor(phone=True)
    press(one, "Quick match")
    status(one).to_have_text("Looking for an opponent…")
    press(other, "Quick match")
    for page in pages:
        expect(page.locator("button[data-line]")).to_have_count(84)
    first = one.url
    from_menu(one, "Resign")
    press(one, "Resign the match")
    status(other).to_have_text("Match cancelled")
    press(one, "Rematch")
    press(other, "Accept rematch")
    for page in pages:
        status(page).to_contain_text("turn")
    assert one.url == other.url != first


def test_the_computer_replies_gives_a_hint_and_takes_back(visitor):
    page = visitor(phone=True)
    start(page, "Play the computer", rows=3, cols=3)
    line(page, 0).tap()
    drawn_lines(page).to_have_count(2)
    press(page, "Hint")
    expect(page.locator(".line.suggested")).to_have_count(1)
    expect(page.locator("#status-card")).to_contain_text("Assisted")
    press(page, "Take back")
    drawn_lines(page).to_have_count(0)


def test_names_stay_text_on_one_device(visitor):
    page = visitor()
    choose(open_options(page, "Same device"), name0="<b>&\"'", name1="bea")
    page.press("[name=name1]", "Enter")
    draw([page], 0, 6, 42, 43, 1, 7, 44)
    status(page).to_have_text("Box! bea draws again")
    draw([page], 20)
    status(page).to_have_text("<b>&\"'’s turn")
    expect(page.locator(".box[data-owner]")).to_have_text(["Be", "Be"])


def test_signing_up_mid_match_keeps_the_seat_and_signing_out_gives_it_up(visitor):
    host, guest = visitor(), visitor()
    meet(host, guest, turn_seconds=120)
    other_tab = host.context.new_page()
    name = sign_up(other_tab)
    expect(guest.locator("#player0")).to_contain_text(name)
    signed_in_as(host, name)
    draw((host, guest), 0)
    from_menu(other_tab, "Sign out", "own-menu")
    expect(host.locator("#status-card")).to_contain_text("You are watching")
    expect(guest.locator("#player0 .presence")).to_have_text("away")


def test_a_second_tap_can_be_asked_for_and_is_remembered(visitor):
    page = visitor(phone=True)
    start(page, "Same device")
    from_menu(page, "Options")
    page.get_by_label("second tap").check()
    press(page, "Close")
    page.reload()
    for number in (0, 1, 1):
        line(page, number).tap()
    expect(line(page, 1)).to_have_attribute("data-drawn", "0")
    drawn_lines(page).to_have_count(1)


def test_a_reaction_appears_at_the_speakers_seat_unless_muted(visitor):
    host, guest = visitor(), visitor(phone=True)
    meet(host, guest)
    watcher, board = visitor(host.url), guest.locator("#board").bounding_box()
    guest.clock.install()  # a bubble lasts for seconds
    guest.clock.pause_at(time.time() + 1)
    for speaker, seat in ((host, "#player0"), (watcher, "#terms")):
        expect(speaker.locator("#presence[data-here]")).to_have_count(1)
        press(speaker, "Ha!")
        expect(bubble := guest.locator(f"{seat} .bubble")).to_contain_text("Ha!")
        area = bubble.bounding_box()
        assert area["y"] + area["height"] <= board["y"]
    from_menu(guest, "Options")
    guest.get_by_label("Mute").check()
    press(guest, "Close")
    press(host, "Say something")
    press(host, "Good luck!")
    expect(host.locator("#phrase")).to_contain_text("Good luck!")
    draw((host, guest), 0)
    assert "Good luck!" not in guest.locator("#phrase").text_content()


@pytest.mark.parametrize(("rows", "cols"), [(6, 6), (12, 12), (9, 2)])
def test_a_phone_shows_scores_board_status_and_clock_without_scrolling(visitor, rows, cols):
    host, phone = visitor(), visitor(phone=True)
    meet(host, phone, rows=rows, cols=cols)
    for part in ("#player0", "#player1", "#board", "#status", "#clock"):
        expect(phone.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize(("rows", "cols"), [(12, 12), (4, 5), (9, 2)])
def test_dots_repeat_at_whole_pixels_so_that_webkit_keeps_them_on_the_lines(visitor, rows, cols):
    page = visitor(phone=True)
    start(page, "Same device", rows=rows, cols=cols)
    dots = page.evaluate("""() => {
        const style = getComputedStyle(document.getElementById("board"), "::after");
        const { x, y } = document.getElementById("board").getBoundingClientRect();
        const tile = style.backgroundSize;
        return { x: x + parseFloat(style.left), y: y + parseFloat(style.top), tile };
    }""")
    last_across = line(page, (rows + 1) * cols - 1).bounding_box()
    cell = round(last_across["width"])
    assert dots["tile"] == f"{cell}px {cell}px"
    assert last_across["x"] == pytest.approx(dots["x"] + (cols - 0.5) * cell, abs=0.1)
    assert last_across["y"] == pytest.approx(dots["y"] + rows * cell, abs=0.1)


def test_any_tap_picks_the_nearest_line(visitor):
    page, board, rng = visitor(phone=True), Board(6, 6), Random(1)
    start(page, "Same device", rows=6, cols=6)
    first = line(page, 0).bounding_box()
    cell = first["width"]
    middles = [[(a + b) / 2 for a, b in zip(*board.dots(n), strict=True)] for n in range(84)]
    points = [(rng.uniform(0, 6), rng.uniform(0, 6)) for _ in range(1000)]
    nearest = [
        min(range(84), key=lambda n: (middles[n][0] - r) ** 2 + (middles[n][1] - c) ** 2)
        for r, c in points
    ]
    pixels = [[first["x"] + c * cell, first["y"] + (r + 0.5) * cell] for r, c in points]
    hit = page.evaluate(
        "ps => ps.map(p => Number(document.elementFromPoint(...p).dataset.line))", pixels
    )
    assert cell >= 50
    assert sum(a == b for a, b in zip(hit, nearest, strict=True)) >= 970


def test_a_whole_match_by_keyboard_is_named_and_spoken(visitor):
    page = visitor()
    start(page, "Same device", rounds_to_win=2)
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.locator("#board :focus").count():
            break
    expect(page.locator('#board [tabindex="0"]')).to_have_count(1)
    for round_number in (1, 2):
        for number in SEAT_0_WINS:
            (row, col), (end_row, _) = Board(2, 2).dots(number)
            for key in ["Up"] * 4 + ["Left"] * 2 + ["Down"] * (row + end_row) + ["Right"] * col:
                page.keyboard.press(f"Arrow{key}")
            page.keyboard.press("Enter")
            expect(page.locator(f'[data-line="{number}"][data-drawn]')).to_be_focused()
            if number == 10:
                expect(page.locator("#speech")).to_contain_text("Orange drew b2–b3.")
                expect(line(page, 3)).to_have_accessible_name(
                    "b2–c2, open, box above has 0 sides, box below has 1 side"
                )
        if round_number == 1:
            page.keyboard.press("Tab")
            expect(page.get_by_role("button", name="Next round")).to_be_focused()
            page.keyboard.press("Enter")
            drawn_lines(page).to_have_count(0)
    status(page).to_have_text("Blue wins the match 2–0")
