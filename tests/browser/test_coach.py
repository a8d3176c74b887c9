"""The coach's pages, at desktop and phone size."""

import re

import pytest
from playwright.sync_api import expect

from games.coach import diagrams
from games.coach.diagrams import pictured
from games.coach.puzzle_making import winning_lines
from games.coach.puzzles import Theme, all_puzzles
from games.features.study.views.positions import analysis_url
from games.records import read
from games.rules import Board, Position, Start
from tests.browser.pages import (
    choose,
    draw,
    drawn_lines,
    from_menu,
    line,
    meet,
    press,
    start,
    status,
)
from tests.coach.games import played
from tests.records import samples
from tests.support.play import SEAT_1_WINS
from tests.support.processes import LONG_PATIENCE, until

GREEDY = diagrams.GREEDY
both_sizes = pytest.mark.parametrize("phone", [False, True], ids=["desktop", "phone"])


@pytest.fixture(autouse=True)
def _warm(site):
    until(site.engines_ready, LONG_PATIENCE, "the engine to warm up")


def tap(page, names, board=GREEDY.board):
    for name in names.split():
        line(page, board.named(name)).click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def review(page, game):
    page.goto("/import/")
    page.get_by_label("Paste a game").fill(samples.native(game, ("Ada", "Bo")))
    choose(page.locator("main"), seat=0)
    press(page, "Import and review")
    expect(page.locator("#summary")).to_contain_text("proved")


@both_sizes
def test_a_lesson_plays_out_a_wrong_try_and_remembers_the_right_one(visitor, phone):
    page = visitor("/learn/", phone=phone)
    press(page, "Lessons")
    follow(page, "The double-cross")
    tap(page, "b1b2 c1c2 d1d2 a2a3")
    status(page).to_contain_text("That loses 3–6")
    expect(page.locator("#player1 .count b")).to_have_text("6")
    # The first success makes the visitor a guest, and the page must go on working.
    for _ in range(2):
        press(page, "Try again")
        tap(page, "b1b2 d1d2")
        status(page).to_contain_text("Right! You win 7–2")
    follow(page, "Next lesson")
    expect(page.get_by_role("heading", level=1)).to_have_text("Loops")
    press(page, "5 of 8 Lessons")
    expect(page.locator("#lessons li", has_text="The double-cross")).to_contain_text("Solved")


def test_a_lesson_by_keyboard_alone(visitor):
    page = visitor("/learn/handout/")
    page.get_by_role("button", name="Show the answer").press("Enter")
    status(page).to_contain_text("Draw b1–b2.")
    page.keyboard.press("Enter")
    status(page).to_contain_text("Your turn")
    for key in ("ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name(
        re.compile("b1–b2, open, box left has 2")
    )
    page.keyboard.press("Enter")
    status(page).to_contain_text("Right!")


@both_sizes
def test_a_puzzle_is_solved_and_counted(visitor, phone):
    puzzle = next(it for it in all_puzzles() if it.theme == Theme.SACRIFICE)
    page = visitor("/puzzles/", phone=phone)
    status(page).to_contain_text("You can win from here")
    follow(page, "All puzzles")
    follow(page, "Sacrifice")
    line(page, winning_lines(puzzle.position)[-1]).click()
    status(page).to_contain_text("Right!")
    follow(page, "Next puzzle")
    follow(page, "All puzzles")
    expect(page.locator(".themes li", has_text="Sacrifice")).to_contain_text("1 of")
    follow(page, "Today’s puzzle")
    expect(page.get_by_role("heading", level=1)).to_have_text("Today’s puzzle")


@both_sizes
def test_a_review_opens_at_the_turning_point_which_can_be_tried_again(visitor, phone):
    page = visitor(phone=phone)
    review(page, GREEDY)
    status(page).to_contain_text("This line lost the round")
    expect(page.locator(".line.suggested")).to_have_attribute("data-line", "15")
    expect(page.locator(".box.in-chain")).to_have_count(6)
    expect(page.locator("#control")).to_have_text("With best play, Bo has control.")
    page.get_by_label("Show every line’s value").check()
    expect(page.locator(".value")).to_have_count(8)
    press(page, "Next mistake")
    status(page).not_to_contain_text("Line 16 of")
    page.locator("#mistakes .turning").click()
    expect(page.locator("#whose-side")).to_contain_text("your own side from line 16")

    press(page, "Try it again")
    status(page).to_have_text("Box! Draw again")
    drawn_lines(page).to_have_count(15)
    tap(page, "d1d2")
    expect(page.locator("#player1 .count b")).to_have_text("2")
    expect(page.locator("#status-card")).to_contain_text("Assisted")
    expect(page.locator(".coordinate")).to_have_count(8)

    page.goto("/insights/")
    page.locator("#own .cases a").click()
    tap(page, "d1d2")
    status(page).to_contain_text("Right! You win 7–2")


def test_a_finished_round_is_one_click_from_its_review_and_its_record(visitor):
    page = visitor()
    start(page, "Same device")
    draw([page], *SEAT_1_WINS)
    follow(page, "Review")
    expect(page.locator("#summary")).to_contain_text("Every line is proved.")
    with page.expect_download() as download:
        from_menu(page, "Export")
    assert read(download.value.path().read_bytes()).rounds[0].lines == tuple(SEAT_1_WINS)


@both_sizes
def test_the_analysis_board_branches_goes_back_and_is_shared(visitor, phone):
    page = visitor("/analysis/?size=2", phone=phone)
    from_menu(page, "Paste a game")
    page.get_by_label("Game record").fill(samples.native(GREEDY.at(16)))
    press(page, "Open it")
    status(page).to_contain_text("With best play, Orange wins 6–3.")
    press(page, "Previous line")
    expect(page.locator(".value.best")).to_have_attribute("data-of", "15")
    tap(page, "d1d2")
    status(page).to_contain_text("With best play, Blue wins 7–2.")
    page.wait_for_url("**other=*")

    friend = visitor(page.url, phone=phone)
    status(friend).to_contain_text("Orange to move")
    press(friend, "Back to c1–c2 as line 16")
    status(friend).to_contain_text("Orange wins 6–3.")
    from_menu(friend, "Swap sides")
    status(friend).to_contain_text("Blue wins 6–3.")
    tap(friend, "c1c2")
    drawn_lines(friend).to_have_count(15)


def test_the_analysis_board_declines_a_round_in_play(visitor):
    host, guest = pages = visitor(), visitor()
    meet(host, guest)
    draw(pages, 0)
    guest.goto(analysis_url(Position.after(Board(2, 2), [0])))
    status(guest).to_contain_text("You are playing this position against a person")
    expect(guest.locator(".value")).to_have_count(0)


def test_a_swedish_start_keeps_its_border_through_review_and_analysis(visitor):
    page = visitor()
    review(page, played((3, 3), 1, Start.SWEDISH))
    press(page, "Start of the round")
    drawn_lines(page).to_have_count(12)
    from_menu(page, "Analysis board")
    expect(page.locator(".value")).to_have_count(12)
    line(page, 0).click(force=True)
    drawn_lines(page).to_have_count(12)


def test_a_bad_file_is_refused_and_no_page_overflows_at_320_px(visitor):
    page = visitor("/import/", noisy=True, viewport={"width": 320, "height": 568})
    file = {"name": "game.txt", "mimeType": "text/plain", "buffer": b'[Size "2"] a1-b1 b1-a1'}
    page.get_by_label("Or choose a file").set_input_files(file)
    press(page, "Import and review")
    expect(page.locator(".errorlist")).to_contain_text("Move 2, b1-a1, is illegal")
    review(page, GREEDY)
    pages = ["/learn/", "/learn/loops/", "/puzzles/", "/puzzles/300/", "/analysis/?size=12"]
    for address in (page.url, "/import/", *pages):
        page.goto(address)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320, address


def test_a_better_turn_is_numbered_and_trying_again_is_on_a_phones_first_screen(visitor):
    page = visitor(viewport={"width": 360, "height": 640})
    review(page, pictured(diagrams.THREE_THEN_SIX, "d1d2"))
    page.locator("#mistake15 a").click()
    status(page).to_contain_text("Better was b1–b2, d1–d2. That takes 1 box and hands over 2.")
    expect(page.locator(".order")).to_have_count(2)
    expect(page.locator(".threads > *")).to_have_count(2)
    page.evaluate("scrollTo(0, 0)")
    expect(page.get_by_role("button", name="Try it again")).to_be_in_viewport(ratio=1)


def test_the_analysis_board_lists_its_lines_and_marks_the_best_unless_all_are_equal(visitor):
    page = visitor(analysis_url(GREEDY))
    press(page, "15. b1–b2")
    expect(page.locator(".line.suggested")).to_have_attribute("data-line", "15")
    expect(page.locator("#top-lines")).to_contain_text("d1–d2 +5")
    page.goto("/analysis/?size=1")
    expect(page.locator(".value")).to_have_count(4)
    expect(page.locator("#top-lines")).to_be_empty()
    expect(page.locator(".line.suggested")).to_have_count(0)


def test_a_file_of_games_is_imported_and_then_summed_up(visitor):
    page = visitor("/import/")
    games = [samples.native(played((2, 3), seed)) for seed in range(11)]
    page.get_by_label("Paste a game").fill("".join(games))
    choose(page.locator("main"), own_name="North")
    press(page, "Import and review")
    status(page).to_have_text("Done: 11 of 11 games imported.")
    page.locator("#report").get_by_role("link", name="Insights").click()
    expect(page.locator("#totals")).to_contain_text("11 of 11", timeout=1000 * LONG_PATIENCE)
    follow(page, "Solve it")
    press(page, "Show the answer")
    status(page).to_contain_text("The answer")


def test_thinking_longer_reports_what_it_found(visitor):
    page = visitor("/analysis/?size=9")
    press(page, "Think longer")
    expect(page.locator("#think-report")).to_contain_text("too early", timeout=1000 * LONG_PATIENCE)
    expect(page.locator(".value")).to_have_count(180)
