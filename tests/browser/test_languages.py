import pytest
from playwright.sync_api import expect

from config.languages import SHIPPED
from tests.browser.pages import draw, line, press, status
from tests.support.clients import pair

LOADED_BYTES = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""
PRESS_ENTER = """(field, keyCode) => field.dispatchEvent(
    new KeyboardEvent("keydown", {key: "Enter", keyCode, bubbles: true, cancelable: true}))"""


def test_two_players_of_one_match_each_read_their_own_language(visitor):
    host = visitor(locale="es-MX")
    host.locator("#friend .way button").first.click()
    host.wait_for_url("**/m/*/")
    guest = visitor(host.url)
    press(guest, "Language")
    press(guest, "العربية")
    expect(guest.locator("html")).to_have_attribute("dir", "rtl")
    guest.click("#join")
    status(host).to_have_text("Tu turno")
    draw([host, guest], 0)
    status(guest).to_have_text("دورك")
    assert line(guest, 0).bounding_box()["x"] < line(guest, 1).bounding_box()["x"]


@pytest.mark.parametrize("language", ["en", *SHIPPED])
def test_a_first_visit_and_a_line_are_small(visitor, site, language):
    code, first, _second = pair(site, turn_seconds=None)
    page, frames = visitor("/healthz", noisy=True, phone=True, locale=language), []
    page.on("websocket", lambda socket: socket.on("framereceived", lambda it: frames.append(it)))
    page.goto(f"/m/{code}/")
    expect(page.locator("#presence[data-here]")).to_have_count(1)
    first.draw(code, 0)
    expect(line(page, 0)).to_have_attribute("data-drawn", "0")
    page.evaluate("document.fonts.ready")
    assert 50_000 < page.evaluate(LOADED_BYTES) < 200_000
    assert [len(it.encode()) < 600 for it in frames if it.startswith("<button")] == [True]


def test_a_first_visit_to_the_home_page_is_small(visitor):
    page = visitor(phone=True)
    page.evaluate("document.fonts.ready")
    assert 50_000 < page.evaluate(LOADED_BYTES) < 200_000


def test_the_enter_that_confirms_an_input_methods_word_sends_no_form(visitor):
    field = visitor("/join/").locator("#code")
    assert [field.evaluate(PRESS_ENTER, code) for code in (229, 13)] == [False, True]
