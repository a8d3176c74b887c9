"""A second press acts once, and no update puts another action under the finger."""

import pytest
from playwright.sync_api import expect

from tests.browser.fingers import middle
from tests.browser.pages import draw, drawn_lines, line, meet, press, sign_up, start, status
from tests.support.clients import ApiPlayer
from tests.support.play import SEAT_0_WINS, SEAT_1_WINS, TIE

ACTION_AT = """([x, y]) => {
    const action = document.elementFromPoint(x, y).closest("a, button");
    return action && action.textContent;
}"""


def note_the_action_when(page, condition, spot):
    """Keeps in `atOnce` what a press there would hit, the moment that an update makes this true."""
    page.evaluate(
        f"""(spot) => new MutationObserver((_, observer) => {{
            if (!({condition})) return;
            window.atOnce = ({ACTION_AT})(spot);
            observer.disconnect();
        }}).observe(document.body, {{ childList: true, subtree: true, attributes: true }})""",
        spot,
    )


def stop_time(page):
    """So that a loaded machine cannot stretch a double tap into two presses."""
    page.clock.install(time=0)
    page.clock.pause_at(3_600_000)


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
        expect(guest.locator(".settling")).to_have_count(0)
        assert [guest.evaluate(ACTION_AT, spot) for spot in spots] == [None, None]


def test_an_action_that_must_take_anothers_place_waits_until_it_has_been_seen(visitor):
    host, guest = pages = visitor(), visitor()
    meet(host, guest, turn_seconds=120)
    draw(pages, *TIE)
    spot = middle(guest.locator("#next-round"))
    note_the_action_when(guest, "document.getElementById('rematch')", spot)
    press(host, "Resign")
    press(host, "Resign the match")
    expect(guest.locator("#rematch")).to_be_visible()
    assert guest.evaluate("atOnce") is None
    expect(guest.locator(".settling")).to_have_count(0)
    assert guest.evaluate(ACTION_AT, spot) == "Rematch"


def test_a_double_tap_acts_once_but_a_press_after_a_pause_or_a_scroll_counts(visitor):
    page = visitor(phone=True, viewport={"width": 375, "height": 500})
    stop_time(page)
    page.evaluate("""() => {
        const button = Object.assign(document.createElement("button"), { id: "counter" });
        button.onclick = () => button.append("x");
        document.querySelector("main").prepend(button);
    }""")
    counter = page.locator("#counter")
    page.touchscreen.tap(*middle(counter))
    page.clock.run_for(450)
    page.touchscreen.tap(*middle(counter))
    expect(counter).to_have_text("x")
    page.clock.run_for(100)
    page.touchscreen.tap(*middle(counter))
    expect(counter).to_have_text("xx")
    page.evaluate("scrollBy(0, 10)")
    expect(page.locator(".shield")).to_have_count(0)
    page.touchscreen.tap(*middle(counter))
    expect(counter).to_have_text("xxx")


def test_a_form_on_its_way_is_not_sent_again(visitor):
    page = visitor()
    sent = page.evaluate("""() => {
        const sent = [];
        addEventListener("submit", (event) => {
            sent.push(!event.defaultPrevented);
            event.preventDefault();
        });
        for (const _ of [1, 2]) document.querySelector("[value=private]").click();
        return sent;
    }""")
    assert sent == [True, False]


def test_block_asks_first(visitor):
    name = sign_up(visitor())
    page = visitor()
    sign_up(page)
    page.goto(f"/players/{name}/")
    press(page, "Block")
    expect(page.get_by_role("dialog")).to_contain_text(f"Block {name}?")
    press(page, "Cancel")
    page.reload()
    press(page, "Block")
    page.get_by_role("dialog").get_by_role("button", name="Block").click()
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
    expect(page.locator(".invited")).to_have_count(2)
    spot = middle(page.locator(".invited:visible").get_by_role("button", name="Accept"))
    expect(page.locator(".settling")).to_have_count(0)
    note_the_action_when(page, "document.querySelectorAll('.invited').length === 1", spot)
    rivals[0].post(f"matches/{codes[0]}/cancel")
    expect(page.locator(".invited")).to_have_count(1)
    assert page.evaluate("atOnce") is None


@pytest.mark.parametrize("clicks", [1, 2], ids=["a new press", "the rest of a double click"])
def test_a_new_pages_board_takes_a_first_tap_at_once(visitor, clicks):
    page = visitor()
    stop_time(page)
    start(page, "Same device")
    x, y = middle(line(page, 0))
    page.evaluate(
        """([x, y]) => sessionStorage.setItem("last-press", JSON.stringify(
            {left: x - 40, top: y - 40, right: x + 40, bottom: y + 40, at: Date.now()}))""",
        [x, y],
    )
    page.reload()
    expect(page.locator(".shield")).to_have_count(1)
    page.mouse.move(x, y)
    page.mouse.down(click_count=clicks)
    page.mouse.up(click_count=clicks)
    line(page, 5).click()
    expect(line(page, 5)).to_have_attribute("data-drawn", "1" if clicks == 1 else "0")
