"""Three and four players, Undo, and game clocks."""

import re

from playwright.sync_api import expect

from tests.browser.pages import draw, drawn_lines, from_menu, line, press, start, status
from tests.support.clients import ApiPlayer

SMALL_PHONES = [(360, 640), (640, 360), (568, 320)]


def test_four_on_one_phone_take_turns_undo_resign_and_replay(visitor):
    page = visitor(phone=True)
    start(page, "Same device", seat_count=4, rows=6, cols=6)
    draw([page], 0, 6, 42, 43, 20)
    expect(page.locator(".box[data-owner='3']")).to_have_text("P")
    shapes = page.locator(".player .mark").evaluate_all(
        "marks => marks.map(mark => getComputedStyle(mark).borderRadius)"
    )
    assert len(set(shapes)) == 4
    for width, height in SMALL_PHONES:
        page.set_viewport_size({"width": width, "height": height})
        for part in [
            *page.locator(".count").all(),
            page.locator("#board"),
            page.locator("#status"),
        ]:
            expect(part).to_be_in_viewport(ratio=0.99)

    press(page, "Undo")
    status(page).to_have_text("Box! Purple draws again")
    from_menu(page, "Resign")
    page.get_by_role("radio", name="Blue").check()
    press(page, "Resign the match")
    expect(page.locator("#player0")).to_have_class(re.compile("out"))
    expect(page.locator("#facts")).to_contain_text("Blue has left the match")
    draw([page], 21, 30)
    expect(line(page, 30)).to_have_attribute("data-drawn", "1")

    page.goto(f"{page.url}replay/?ply=99")
    expect(page.locator("[data-line='30']")).to_have_attribute("data-drawn", "1")
    expect(page.locator(".count b")).to_have_text(["0", "0", "0", "1"])


def test_between_rounds_one_device_must_say_who_resigns(visitor):
    page = visitor()
    start(page, "Same device")
    draw([page], *range(12))
    from_menu(page, "Resign")
    expect(page.get_by_role("button", name="Resign the match")).to_be_hidden()
    page.get_by_role("radio", name="Orange").check()
    press(page, "Resign the match")
    status(page).to_have_text("Blue wins the match by resignation")


def test_a_host_gives_the_empty_seat_to_the_computer(visitor):
    host, guest = visitor(), visitor(phone=True)
    start(host, "Play a friend", seat_count=3, turn_seconds=120)
    guest.goto(host.url)
    press(guest, "Join")
    status(host).to_have_text("Waiting for 1 more player")
    press(host, "Fill with computers")
    press(host, "Start")
    draw((host, guest), 0, 5)
    drawn_lines(guest).to_have_count(3)
    status(host).to_have_text("Your turn")


def test_every_bank_is_shown_with_tenths_and_a_warning_at_the_end_and_in_the_replay(visitor, site):
    rival = ApiPlayer(site)
    code = rival.create(clock={"seconds": 600, "increment": 5})
    page = visitor(f"/m/{code}/", phone=True)
    page.add_init_script("""window.OscillatorNode = class extends OscillatorNode {
        constructor(audio, options) { super(audio, options); window.heard = options.frequency }
    }""")
    press(page, "Join")
    expect(page.locator(".bank")).to_have_text(["10:00", "10:00"])
    rival.draw(code, 0)
    status(page).to_have_text("Your turn")
    line(page, 1).tap()
    drawn_lines(page).to_have_count(2)
    rival.draw(code, 2)
    drawn_lines(page).to_have_count(3)
    # The page's own stopwatch is held, 4.25 s before this bank runs out.
    shown = page.evaluate("""async () => {
        const script = document.querySelector("script[src$='match/page.js']").src;
        const { setClock, showClock } = await import(new URL("clock.js", script));
        const state = (await import(new URL("view.js", script))).roundState();
        performance.now = () => 0;
        setClock(state, true);
        performance.now = () => state.left - 4250;
        showClock();
        return [document.querySelector("#player1 .bank.low").textContent, heard];
    }""")
    assert shown == ["0:04.2", 988]

    left = rival.match(code)["round"]["time_left"][0]
    page.goto(f"/m/{code}/replay/?ply=3")
    minutes, seconds = divmod(-(-left // 1000), 60)
    expect(page.locator("#player0 .bank")).to_have_text(f"{minutes}:{seconds:02}")
    press(page, "Start of the round")
    expect(page.locator(".bank")).to_have_text(["10:00", "10:00"])
