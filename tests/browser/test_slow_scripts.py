"""A page shows before its scripts arrive. What is pressed meanwhile still counts, once."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.pages import draw, drawn_lines, line, press, start


@contextmanager
def before_scripts_arrive(page):
    held = []
    page.route("**/htmx*.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    expect(page.locator("#board")).to_be_visible()
    yield
    (request,) = held
    request.continue_()
    page.unroute("**/htmx*.js")


def test_early_lines_show_at_once_and_are_drawn_in_order(visitor):
    page = visitor(phone=True)
    start(page, "Same device")
    with before_scripts_arrive(page):
        for number in (5, 0):
            line(page, number).tap()
        expect(page.locator(".line[data-pending]")).to_have_count(2)
    expect(line(page, 5)).to_have_attribute("data-drawn", "0")
    expect(line(page, 0)).to_have_attribute("data-drawn", "1")
    expect(page.locator(".line[data-pending]")).to_have_count(0)


def test_an_impatient_second_tap_does_not_erase_the_line_on_the_analysis_board(visitor):
    page = visitor("/analysis/")
    with before_scripts_arrive(page):
        line(page, 3).dblclick()
    drawn_lines(page).to_have_count(1)


def test_an_early_press_reaches_htmx(visitor):
    page = visitor()
    start(page, "Play the computer", rows=3, cols=3)
    draw([page], 0)
    drawn_lines(page).to_have_count(2)
    with before_scripts_arrive(page):
        press(page, "Take back")
    drawn_lines(page).to_have_count(0)
