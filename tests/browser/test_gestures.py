import pytest
from playwright.sync_api import expect

from games.rules import Board
from tests.browser.fingers import Fingers, middle, pixels
from tests.browser.pages import draw, drawn_lines, from_menu, line, press, start
from tests.support.clients import ApiPlayer
from tests.support.play import SEAT_0_WINS
from tests.support.processes import until

BOARD = Board(3, 4)
# The top row is a chain, opened at its left end.
CHAIN = [*range(8), BOARD.down(0, 0)]
ALONG = [BOARD.down(0, col) for col in range(1, 5)]


@pytest.fixture
def phone(visitor):
    page = visitor(phone=True, viewport={"width": 375, "height": 600})
    start(page, "Same device", rows=BOARD.rows, cols=BOARD.cols)
    expect(page.locator("#presence[data-here]")).to_have_count(1)
    page.evaluate("document.body.style.minHeight = '150vh'")  # so that a stroke could scroll
    return page


def drawn(page):
    """Lines drawn or on their way. A tap marks its line before the touch returns."""
    marked = page.locator(".line:is([data-drawn], [data-pending])")
    return marked.evaluate_all("lines => lines.map(line => Number(line.dataset.line))")


def test_a_drag_from_dot_to_dot_draws_that_line_by_touch_or_mouse(phone):
    fingers = Fingers(phone)
    fingers.stroke((1.1, 0.9), (2, 1.1), lift=False)
    expect(phone.locator(".line.traced")).to_have_attribute("data-line", str(BOARD.across(1, 1)))
    assert drawn(phone) == []
    fingers.touch("End")
    fingers.stroke((3, 2), (3, 1))
    one, other = pixels(phone, (0, 3), (1, 3))
    phone.mouse.move(*one)
    phone.mouse.down()
    phone.mouse.move(*other, steps=3)
    phone.mouse.up()
    drawn_lines(phone).to_have_count(3)
    assert drawn(phone) == [BOARD.across(1, 1), BOARD.across(3, 0), BOARD.down(1, 3)]
    assert phone.evaluate("scrollY") == 0


def test_a_stroke_that_is_a_scroll_a_pinch_or_a_change_of_mind_draws_nothing(phone):
    fingers = Fingers(phone)
    fingers.stroke((1, 1), (2, 2))
    fingers.stroke((1, 1), (2, 1), (1, 1))
    fingers.stroke((1, 1), (2, 1), lift=False)
    fingers.touch("Start", *pixels(phone, (2, 1), (3, 3)))
    fingers.touch("End")
    for from_a_dot_or_a_line in ((2, 3), (2.5, 3)):
        phone.evaluate("scrollTo(0, 0)")
        fingers.stroke(from_a_dot_or_a_line, (from_a_dot_or_a_line[0], 0))
        until(lambda: phone.evaluate("scrollY") > 0)
    assert drawn(phone) == []


def test_a_swipe_takes_the_boxes_that_it_enters_and_no_more(phone):
    draw([phone], *CHAIN)
    fingers = Fingers(phone)
    fingers.stroke((0.5, 0.5), (1.5, 0.5))
    expect(phone.locator("#player1 .count b")).to_have_text("2")
    assert drawn(phone) == CHAIN + ALONG[:2]
    fingers.stroke((2.5, 0.5), (3.5, 0.5), (3.5, 1.5))
    expect(phone.locator("#player1 .count b")).to_have_text("4")
    assert drawn(phone) == CHAIN + ALONG


@pytest.mark.parametrize("by", ["button", "key"])
def test_take_all_stops_where_the_double_cross_is_a_choice(phone, by):
    expect(phone.get_by_role("button", name="Take all")).to_be_hidden()
    draw([phone], *CHAIN)
    press(phone, "Take all") if by == "button" else phone.keyboard.press("t")
    expect(phone.locator("#player1 .count b")).to_have_text("2")
    expect(phone.get_by_role("alert")).to_contain_text("double-cross")
    assert drawn(phone) == CHAIN + ALONG[:2]


def test_what_is_free_in_chains_loops_and_the_last_boxes(phone):
    def row(number, *downs):
        sides = [BOARD.across(number + below, col) for below in (0, 1) for col in range(4)]
        return sides + [BOARD.down(number, col) for col in downs]

    top_two_rows = row(0, *range(5)) + row(1, *range(5))
    cases = [  # drawn, lines to take, whether a choice is left
        (row(0), 0, False),
        (row(0, 0, 4), 0, True),  # four boxes open at both ends, as a loop leaves them
        (row(0, 0, 3), 3, False),  # three open at both ends, and one at the edge
        (row(0, 0) + row(2, 0), 6, True),  # of two chains, one is taken whole
        (row(0, 0, 4) + row(2, 0), 5, True),  # the loop goes, and the chain's two stay
        (top_two_rows + row(2, 0), 4, False),  # nothing is left to decline for
    ]
    found = phone.evaluate(
        """async (cases) => {
            const page = document.querySelector("script[src$='match/page.js']").src;
            const { freeLines } = await import(new URL("free-boxes.js", page));
            const board = (await import(new URL("view.js", page))).currentBoard();
            return cases.map((lines) => freeLines(board, new Set(lines)));
        }""",
        [case[0] for case in cases],
    )
    assert [(len(free["lines"]), free["isChoice"]) for free in found] == [c[1:] for c in cases]


def test_coordinates_can_be_shown_and_stay_through_an_update(phone):
    from_menu(phone, "Options")
    phone.get_by_label("Show coordinates").check()
    press(phone, "Close")
    phone.reload()
    draw([phone], 0)
    expect(phone.locator("#board .coordinate")).to_have_count(9)


def test_the_screen_stays_awake_for_a_round_only(visitor):
    page = visitor(phone=True)
    page.add_init_script("""navigator.wakeLock.request = async () => {
        document.documentElement.dataset.awake = "yes";
        return { release: () => (document.documentElement.dataset.awake = "no") };
    }""")
    start(page, "Same device")
    expect(page.locator("html")).to_have_attribute("data-awake", "yes")
    draw([page], *SEAT_0_WINS)
    expect(page.locator("html")).to_have_attribute("data-awake", "no")


def test_a_wake_lock_that_was_refused_or_taken_back_is_asked_for_at_the_next_tap(visitor):
    page = visitor(phone=True)
    page.add_init_script("""addEventListener("pointerdown", () => (window.tapped = true), true);
    navigator.wakeLock.request = async () => {
        document.documentElement.dataset.awake = window.tapped ? "yes" : "refused";
        if (!window.tapped) throw new DOMException("", "NotAllowedError");
        return (window.held = { release() {} });
    }""")
    start(page, "Same device")
    expect(page.locator("html")).to_have_attribute("data-awake", "refused")
    draw([page], 0)
    expect(page.locator("html")).to_have_attribute("data-awake", "yes")
    page.evaluate("document.documentElement.dataset.awake = 'no'; held.onrelease()")
    draw([page], 1)
    expect(page.locator("html")).to_have_attribute("data-awake", "yes")


def test_holding_a_replay_button_repeats_it_and_a_phone_says_which_round(visitor, site):
    player = ApiPlayer(site)
    code = player.create("local", rows=2, cols=2)
    for number in SEAT_0_WINS:
        player.draw(code, number)
    page = visitor(f"/m/{code}/replay/", phone=True)
    expect(page.get_by_role("heading", name="round 1 of 1")).to_be_in_viewport()
    fingers = Fingers(page)
    fingers.touch("Start", middle(page.get_by_role("button", name="Next line")))
    drawn_lines(page).to_have_count(12)
    fingers.touch("End")


def test_a_newcomers_first_tap_begins_a_match_with_that_line(visitor):
    page = visitor(phone=True, viewport={"width": 360, "height": 640})
    for part in ("#board", "#friend .way", "#computer .way", "#quick .way"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    line(page, 4).tap()
    expect(line(page, 4)).to_have_attribute("data-drawn", "0")
    expect(page.locator("#player1")).to_contain_text("Scribbler")
    expect(page.locator(".line[data-drawn]")).to_have_count(2)
    page.goto("/")
    expect(page.locator("#first-line")).to_have_count(0)
    expect(page.locator("#awaited")).to_contain_text("Scribbler")
