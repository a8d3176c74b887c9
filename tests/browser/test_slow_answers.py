"""A change made while the last one is on its way is neither lost nor an error."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.pages import choose, open_options, press, sign_up, start, upload_class_list


@contextmanager
def answers_held(page):
    held, is_holding = [], True

    def hold(route):
        if is_holding and "hx-request" in route.request.headers:
            held.append(route)
        else:
            route.continue_()

    page.route("**/*", hold)
    with page.expect_request(lambda request: "hx-request" in request.headers):
        yield
    is_holding = False
    for route in held:
        route.continue_()


def test_a_buttons_second_line_ends_on_the_last_choice(visitor):
    page = visitor()
    sheet = open_options(page, "Play a friend")
    with answers_held(page):
        choose(sheet, board=5, start="swedish", first="coin")
    for words in ("5×5", "Swedish start", "Flip a coin"):
        expect(page.locator("#friend-options-summary")).to_contain_text(words)


def test_a_match_starts_before_its_options_are_put_in_words(visitor):
    page = visitor()
    sheet = open_options(page, "Play a friend")
    page.route("**/*", lambda route: "hx-request" in route.request.headers or route.continue_())
    choose(sheet, board=5, start="swedish")
    press(page, "Start")
    expect(page.locator("#facts")).to_contain_text("Swedish start")


def test_a_search_ends_on_the_last_letters(visitor):
    name, page = sign_up(visitor()), visitor()
    sign_up(page)
    page.goto("/players/")
    field = page.get_by_role("searchbox")
    page.clock.install()
    with answers_held(page):
        for typed in ("nobody", name):
            field.fill(typed)
            page.clock.run_for(1000)
    expect(page.get_by_role("link", name=name)).to_be_visible()


def test_a_class_list_ends_on_the_last_tick(visitor):
    page = visitor()
    upload_class_list(page)
    with answers_held(page):
        for row in ("Row 3", "Row 4"):
            page.get_by_label(row, exact=True).uncheck()
    expect(page.get_by_label("2 pupils were found")).to_have_value("Lea Roux\nOmar Nasser")


def test_a_host_keeps_the_name_that_they_corrected(visitor):
    page = visitor()
    start(page, "Play a friend")
    with answers_held(page):
        for typed in ("Marible", "Maribel"):
            page.get_by_label("Your name").fill(typed)
            page.get_by_label("Your name").blur()
    expect(page.locator("#name-note")).to_have_text("The invitation comes from Maribel.")


def test_enter_sends_a_hosts_name_once(visitor):
    page, sent = visitor(), []
    start(page, "Play a friend")
    page.on("request", lambda it: it.url.endswith("/name/") and sent.append(it.post_data))
    for typed in ("Marible", "Maribel"):
        page.get_by_label("Your name").fill(typed)
        page.keyboard.press("Enter")
        expect(page.locator("#name-note")).to_contain_text(typed)
    assert len(sent) == 2
