"""From the home page's options to a seat."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from tests.browser.pages import (
    choose,
    draw,
    drawn_lines,
    from_menu,
    meet,
    open_options,
    press,
    start,
    status,
)
from tests.support.processes import PATIENCE, until


def has_lost_a_turn(site, code):
    """Runs out the first seat's clock. A server that stalls renews it, so ask until it holds."""
    own_turn = "code = ? AND id IN (SELECT match_id FROM games_round WHERE turn = 0)"
    with (
        closing(sqlite3.connect(site.folder / "data/doublecross.sqlite3", timeout=PATIENCE)) as db,
        db,
    ):
        late = f"UPDATE games_match SET due_at = min(due_at, datetime('now')) WHERE {own_turn}"
        return db.execute(late, [code]).rowcount == 0


def test_a_buttons_second_line_names_every_option_that_is_not_standard(visitor):
    page = visitor()
    summary = page.locator("#friend-options-summary")
    expect(summary).to_have_text("6×6 · first to 3")
    chosen = {"start": "swedish", "first": "coin", "turn_seconds": "none"}
    choose(open_options(page, "Play a friend"), board=5, alternate=True, listed=True, **chosen)
    for words in ("5×5", "Swedish start", "Flip a coin", "No clock", "Starts alternate", "Public"):
        expect(summary).to_contain_text(words)
    press(page, "Close")
    press(page, "Play a friend")
    expect(page.locator("#facts")).to_contain_text("Swedish start")


def test_a_table_offers_only_what_fits_its_size(visitor):
    page = visitor()
    choose(sheet := open_options(page, "Play the computer"), level="master", seat_count=3)
    expect(sheet.locator("[value=master]")).to_be_hidden()
    expect(page.locator("#computer-options-summary")).to_have_text(
        "Club · 6×6 · one round · 3 players"
    )
    press(page, "Close")
    choose(sheet := open_options(page, "Same device"), seat_count=4, computers=2)
    expect(sheet.get_by_role("textbox")).to_have_count(2)
    choose(sheet, seat_count=3)
    expect(sheet.locator("[name=computers]:checked")).to_have_value("1")


def test_a_guest_host_is_named_before_the_link_goes_to_the_share_sheet(visitor):
    host = visitor(phone=True)
    host.add_init_script(
        "navigator.share = async ({ url }) => { document.body.dataset.shared = url; }"
    )
    start(host, "Play a friend")
    host.get_by_label("Your name").fill("Maribel")
    press(host, "Share")
    expect(host.locator("body")).to_have_attribute("data-shared", host.url)
    expect(host.locator("#name-note")).to_have_text("The invitation comes from Maribel.")
    status(visitor(host.url)).to_have_text("Maribel invites you to play")


def test_a_guest_moves_their_seat_to_another_device(visitor):
    host, guest = visitor(), visitor()
    meet(host, guest, turn_seconds=120)
    from_menu(host, "Options")
    press(host, "Move to another device")
    expect(host.locator("#handover .qr")).to_be_visible()
    phone = visitor(host.get_by_label("Private link").input_value(), phone=True)
    press(phone, "Take my seat")
    status(phone).to_have_text("Your turn")
    draw((phone, guest), 0)


def test_the_page_says_that_the_clock_drew_how_often_and_why_claim_appeared(visitor, site):
    host, guest = visitor(), visitor()
    meet(host, guest, rows=12, cols=12, turn_seconds=120)
    code, notes = host.url.split("/")[-2], ["1 line for", "2 lines in a row for"]
    for turn in range(3):
        until(lambda: has_lost_a_turn(site, code))
        drawn_lines(guest).to_have_count(2 * turn + 1)
        if turn < len(notes):
            expect(host.locator("#clock-note")).to_contain_text(f"drew {notes[turn]} you.")
            expect(guest.locator("#clock-note")).to_contain_text(f"drew {notes[turn]}")
            guest.locator("button[data-line]:not([data-drawn])").nth(30 * turn).click()
            drawn_lines(host).to_have_count(2 * turn + 2)
    expect(guest.locator("#next-steps")).to_contain_text("ran out of time three times")
    expect(guest.get_by_role("button", name="Claim the match")).to_be_visible()
