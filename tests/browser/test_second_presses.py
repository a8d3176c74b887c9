"""A second press acts once, and no update puts another action under the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.fingers import middle
from tests.browser.pages import (
    draw,
    drawn_lines,
    from_menu,
    line,
    meet,
    press,
    sign_up,
    start,
    status,
)
from tests.support.clients import ApiPlayer
from tests.support.play import SEAT_0_WINS, SEAT_1_WINS, TIE

ACTION_AT = """([x, y]) => {
    const action = document.elementFromPoint(x, y).closest("a, button");
    return action && action.textContent;
}"""


@pytest.mark.parametrize("phone", [True, False])
def test_when_one_player_starts_the_next_round_nothing_moves_under_the_others_finger(
    visitor, phone
):
    host, guest = pages = visitor(), visitor(phone=phone)
    meet(host, guest, turn_seconds=120)
    for lines in (SEAT_0_WINS, TIE):
        draw(pages, *lines)
        spots = [middle(guest.locator(name)) for name in ("#next-round", "#review")]
        press(host, "Next round")
        drawn_lines(guest).to_have_count(0)
        assert [guest.evaluate(ACTION_AT, spot) for spot in spots] == [None, None]


@pytest.mark.parametrize("screen", [(360, 640), (390, 844), (640, 360), (1280, 800)])
@pytest.mark.parametrize("points", [1, 2], ids=["the match ends", "a round ends"])
def test_nothing_that_leads_on_takes_the_place_of_what_is_pressed_in_play(visitor, screen, points):
    host, guest = pages = visitor(), visitor(phone=True)
    meet(host, guest, rounds_to_win=points)
    guest.set_viewport_size(dict(zip(("width", "height"), screen, strict=True)))
    draw(pages, *SEAT_1_WINS[:-1])
    expect(guest.locator("#take-boxes")).to_be_visible()
    spots = list(map(middle, guest.locator(".line, #take-boxes, #tools button").all()))
    draw(pages, SEAT_1_WINS[-1])
    expect(guest.locator("#next-steps .primary, #rematch")).to_be_in_viewport(ratio=0.99)
    assert not {guest.evaluate(ACTION_AT, it) for it in spots} & {"Next round", "Rematch", "Review"}


def test_a_double_click_opens_a_sheet_and_presses_nothing_in_it(visitor):
    page = visitor(phone=True)
    page.mouse.dblclick(*middle(page.locator("[data-opens=quick-options]")))
    expect(page.locator("#quick-options")).to_be_visible()
    assert page.url.count("/") == 3
    page.mouse.click(5, 5)
    expect(page.locator("#quick-options")).to_be_hidden()


def test_a_form_on_its_way_is_not_sent_again(visitor):
    page = visitor()
    sent = page.evaluate("""() => {
        const sent = [];
        addEventListener("submit", (event) => {
            sent.push(!event.defaultPrevented);
            event.preventDefault();
        });
        for (const _ of [1, 2]) document.querySelector("#friend .way button").click();
        return sent;
    }""")
    assert sent == [True, False]
    expect(page.locator("[data-pressed]")).to_have_accessible_name("Play a friend")


def test_block_asks_first(visitor):
    name = sign_up(visitor())
    page = visitor()
    sign_up(page)
    page.goto(f"/players/{name}/")
    from_menu(page, "Block")
    expect(question := page.locator("dialog.question")).to_contain_text(f"Block {name}?")
    press(page, "Cancel")
    page.reload()
    from_menu(page, "Block")
    question.get_by_role("button", name="Block").click()
    expect(page.get_by_role("button", name="Unblock")).to_be_visible()


def test_a_win_a_loss_and_a_tie_look_and_sound_different(visitor):
    host, guest = pages = visitor(), visitor()
    host.add_init_script("""window.OscillatorNode = class extends OscillatorNode {
        constructor(audio, options) { super(audio, options); window.heard?.push(options.frequency) }
    }""")
    meet(host, guest, turn_seconds=120)
    tunes = set()
    for lines, outcome in ((SEAT_0_WINS, "won"), (SEAT_1_WINS, "lost"), (TIE, "tied")):
        draw(pages, *lines[:-1])
        host.evaluate("window.heard = []")
        draw(pages, lines[-1])
        expect(host.locator("#table")).to_have_attribute("data-outcome", outcome)
        expect(host.locator(".line.last")).to_have_count(0)
        expect(host.locator("a[href*='/review/']")).to_have_count(1)
        tunes.add(tuple(host.evaluate("heard")))
        press(host, "Next round")
        status(host).to_have_text("Your turn")
    assert len(tunes - {()}) == 3


def test_a_challenge_that_takes_a_withdrawn_ones_place_cannot_be_accepted_unseen(visitor, site):
    page = visitor()
    name, rivals = sign_up(page), [ApiPlayer(site), ApiPlayer(site)]
    codes = [rival.post("challenges", opponent=name)["id"] for rival in rivals]
    expect(page.locator("#invitations")).to_have_attribute("data-codes", " ".join(codes))
    spot = middle(page.get_by_role("button", name="Accept"))
    rivals[0].post(f"matches/{codes[0]}/cancel")
    expect(page.locator(".invited")).to_have_id(f"invited-{codes[1]}")
    page.mouse.click(*spot)
    page.wait_for_url(f"**/m/{codes[1]}/")
    assert rivals[1].match(codes[1])["status"] == "waiting"


@pytest.mark.parametrize("clicks", [1, 2], ids=["a new press", "the rest of a double click"])
def test_a_new_pages_board_takes_a_first_tap_at_once(visitor, clicks):
    page = visitor()
    start(page, "Same device")
    page.wait_for_load_state()
    x, y = middle(line(page, 0))
    page.mouse.move(x, y)
    page.mouse.down(click_count=clicks)
    page.mouse.up(click_count=clicks)
    line(page, 5).click()
    expect(line(page, 5)).to_have_attribute("data-drawn", "1" if clicks == 1 else "0")
