"""What two friends do besides drawing lines."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.pages import choose, draw, drawn_lines, from_menu, meet, press, start, status
from tests.support.play import SEAT_0_WINS


def test_a_take_back_is_declined_lapses_and_is_allowed(visitor):
    host, guest = pages = visitor(), visitor(phone=True)
    meet(host, guest)
    draw(pages, 0)
    from_menu(host, "Ask for a take-back")
    press(guest, "Decline")
    expect(host.locator("#asked-back")).to_have_text("The take-back was declined.")
    draw(pages, 1)
    from_menu(host, "Ask for a take-back")
    expect(guest.locator("#allow")).to_be_in_viewport()
    draw(pages, 4)
    expect(guest.locator("#allow")).to_have_count(0)
    from_menu(host, "Ask for a take-back")
    press(guest, "Allow")
    for page in pages:
        drawn_lines(page).to_have_count(2)
        expect(page.locator("#facts")).to_contain_text("Assisted")
    status(host).to_have_text("Your turn")


def test_a_rematch_on_a_larger_board_reaches_a_friend_who_has_gone_to_their_history(visitor):
    host, guest = pages = visitor(), visitor(phone=True)
    meet(host, guest, rounds_to_win=1)
    draw(pages, *SEAT_0_WINS)
    guest.goto("/history/")
    host.click("[data-opens=rematch-options]")
    choose(host.locator("#rematch-options"), board=4)
    press(host, "Start")
    expect(guest.locator("#banner")).to_contain_text("4×4")
    press(guest, "Accept")
    for page in pages:
        expect(page.locator("button.line")).to_have_count(40)


def test_on_a_phone_an_invitation_offers_signing_in_and_comes_back(visitor):
    start(host := visitor(), "Play a friend")
    invited = visitor(host.url, phone=True)
    invited.get_by_role("link", name="Sign in").click()
    expect(invited.locator("[name=next]")).to_have_value(urlsplit(host.url).path)


def test_home_shows_a_friend_come_and_hide_and_one_press_challenges_them(visitor):
    host, guest = pages = visitor(phone=True), visitor()
    meet(host, guest, rounds_to_win=1)
    draw(pages, *SEAT_0_WINS)
    guest.goto("about:blank")
    host.goto("/")
    dot = expect(host.locator("#last-played .here"))
    dot.to_have_count(0)
    guest.goto("/leaderboard/")
    dot.to_have_count(1)
    guest.click(".identity")
    guest.get_by_label("Show when I am online").uncheck()
    dot.to_have_count(0)
    guest.keyboard.press("Escape")
    host.click("#last-played button")
    expect(guest.locator("#banner")).to_contain_text("challenges you")
    press(guest, "Decline")
    status(host).to_contain_text(" declined")
