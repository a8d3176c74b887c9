"""The main ways through the site. Every other browser test runs in Chromium."""

import secrets

import pytest
from selenium.webdriver import Keys
from selenium.webdriver.support.select import Select

from tests.browser.webdrivers import Tab, firefox, webkit
from tests.support.clients import ApiPlayer
from tests.support.play import PASSWORD, SEAT_0_WINS, TIE
from tests.support.processes import Site, until

DRAWN = "button[data-line][data-drawn]"
MAIN_PAGES = [
    "/",
    "/history/",
    "/leaderboard/",
    "/watch/",
    "/learn/",
    "/puzzles/",
    "/puzzles/1/",
    "/analysis/",
    "/import/",
    "/ladder/",
    "/groups/",
    "/tournaments/new/",
    "/accounts/",
    "/notifications/",
]
PROBLEMS = """return (async () => {
    const problems = [], page = document.documentElement;
    if (!(await fetch(location.href)).ok) problems.push("is refused");
    if (page.scrollWidth > page.clientWidth) problems.push("scrolls sideways");
    return problems;
})()"""


@pytest.fixture(scope="module")
def own_site():
    with Site(DJANGO_SETTINGS_MODULE="tests.browser.script_errors") as running:
        yield running
        assert "Traceback" not in running.log, running.log


@pytest.fixture(scope="module", params=[firefox, webkit])
def driver(request):
    with request.param() as running:
        running.set_window_size(1200, 900)
        yield running


@pytest.fixture
def tab(driver, own_site):
    tab = Tab(driver, own_site)
    tab.open("/")
    driver.delete_all_cookies()
    yield tab
    assert tab.script_errors() == []


def draw(tab, rival, code, *numbers):
    for number in numbers:
        match, line = rival.match(code), f'button[data-line="{number}"]'
        if match["round"]["turn"] == match["you"]:
            rival.draw(code, number)
        else:
            tab.click(line)
        tab.find(f"{line}[data-drawn]")


def test_a_scripts_error_is_noticed(tab):
    tab.driver.execute_script("""const script = { type: "module", src: "/broken.js" };
        document.body.append(Object.assign(document.createElement("script"), script));""")
    (error,) = tab.until(tab.script_errors, "the error")
    assert "on purpose" in error


def test_a_whole_match_its_replay_and_a_rematch(tab):
    tab.open("/")
    tab.press("Options for playing a friend")
    for part in (*(f"label:has([name={it}][value=other])" for it in ("board", "pace")), "summary"):
        tab.click(f"#friend {part}")
    for name, value in {"rows": 2, "cols": 2, "turn_seconds": "none"}.items():
        Select(tab.find(f"#friend [name={name}]")).select_by_value(str(value))
    tab.click("#friend label:has([name=rounds_to_win][value='2'])")
    tab.click("#friend .confirming button")
    tab.until(lambda: "/m/" in tab.driver.current_url, "the match's page")
    code, rival = tab.driver.current_url.split("/")[-2], ApiPlayer(tab.site)
    rival.post(f"matches/{code}/join")
    tab.expect_status("Your turn")

    draw(tab, rival, code, *TIE)
    tab.expect_status("2–2: no point")
    for _ in range(2):
        tab.press("Next round")
        tab.expect_count(DRAWN, 0)
        draw(tab, rival, code, *SEAT_0_WINS)
    tab.expect_status("You win the match 2–0")
    assert tab.driver.execute_script(PROBLEMS) == []

    tab.open(f"/m/{code}/replay/?ply=0")
    tab.press("Next line")
    tab.expect_count("[data-line][data-drawn]", 1)
    tab.find("#stepper input").send_keys(Keys.END)
    tab.expect_count("[data-line][data-drawn]", 12)

    tab.open(f"/m/{code}/")
    rival.post(f"matches/{code}/rematch")
    tab.press("Accept rematch")
    tab.until(lambda: code not in tab.driver.current_url, "the rematch's page")
    tab.expect_status("turn")


def test_a_line_drawn_while_the_server_is_down_arrives_when_it_is_back(tab):
    rival = ApiPlayer(tab.site)
    code = rival.create(turn_seconds=None)
    tab.open(f"/m/{code}/")
    tab.press("Join")
    tab.find("button[data-line]")
    draw(tab, rival, code, 0)
    tab.site.kill()
    try:
        tab.expect_status("Reconnecting…")
        tab.click('button[data-line="1"]')
        tab.find('[data-line="1"][data-pending]:not([data-drawn])')
    finally:
        tab.site.start()
    until(lambda: rival.match(code)["round"]["lines"] == [0, 1])
    draw(tab, rival, code, 2)
    tab.expect_count(DRAWN, 3)
    tab.expect_status("Your turn")


def test_signing_up_and_the_main_pages(tab):
    name = f"player{secrets.token_hex(3)}"
    tab.open("/accounts/signup/")
    for field, value in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        tab.find(f"[name={field}]").send_keys(value)
    tab.press("Sign up")
    tab.until(lambda: "signup" not in tab.driver.current_url, "the next page")
    for path in MAIN_PAGES:
        tab.open(path)
        assert name in tab.find(".identity").get_attribute("aria-label"), path
        assert tab.driver.execute_script(PROBLEMS) == [], path
    assert not tab.find("#own-menu").is_displayed()
    tab.click(".identity")
    tab.press("Sign out")
    tab.find(".sign-in")


def test_the_computer_replies(tab):
    tab.open("/")
    tab.press("Play the computer")
    tab.expect_status("Your turn")
    tab.click('button[data-line="0"]')
    tab.expect_count(DRAWN, 2)
