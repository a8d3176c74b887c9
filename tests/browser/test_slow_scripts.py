"""A page shows only once its scripts have run, so that no press is lost."""

from playwright.sync_api import expect

from tests.browser.pages import line, start

FIRST_FRAME = """requestAnimationFrame(() => {
    window.wasReady = Boolean(window.htmx && document.querySelector("#board[data-pen]"));
})"""


def test_the_board_is_not_painted_before_it_can_be_played(visitor):
    page, held = visitor(phone=True), []
    start(page, "Same device")
    page.add_init_script(FIRST_FRAME)
    page.route("**/htmx*.js", lambda route: held.append(route))
    page.reload(wait_until="commit")
    page.wait_for_function("document.readyState === 'interactive'", polling=50)
    (request,) = held
    request.continue_()
    line(page, 5).tap()
    expect(line(page, 5)).to_have_attribute("data-drawn", "0")
    assert page.evaluate("wasReady")
