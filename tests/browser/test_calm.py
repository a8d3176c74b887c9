"""What a phone's screen asks of a player, and what it keeps in sight."""

from datetime import datetime

from playwright.sync_api import expect

from tests.browser.fingers import middle
from tests.browser.pages import draw, meet, sign_up, start
from tests.support.dates import DATES, NOW, ZONE
from tests.support.play import SEAT_0_WINS
from tests.support.processes import Site

SCREEN = {"viewport": {"width": 390, "height": 844}}
CONTROLS = """() => [...document.querySelectorAll("a[href], button, input, select, summary")]
    .filter((it) => it.checkVisibility({visibilityProperty: true}) && !it.matches(".line, .skip"))
    .map((it) => (it.ariaLabel || it.textContent).trim() + (it.disabled ? ", disabled" : ""))"""
SIXTY_LEADERS = """for n in range(60):
    user = User.objects.create(username=f"p{n}", name_key=f"p{n}")
    Standing.objects.create(user=user, opponents="all", period="all", table="people", points=n + 1)
"""
FITS = "document.documentElement.scrollHeight <= innerHeight"


def assert_calm(page, most):
    controls = page.evaluate(CONTROLS)
    assert 0 < len(controls) <= most, controls
    assert [name for name in controls if name.endswith("disabled")] == []
    assert page.evaluate(FITS)


def test_a_first_visit_has_at_most_sixteen_controls_and_fits_the_screen(visitor):
    assert_calm(visitor(phone=True, **SCREEN), 16)


def test_a_match_and_its_end_have_at_most_eleven(visitor):
    host, guest = pages = visitor(phone=True, **SCREEN), visitor(phone=True, **SCREEN)
    meet(host, guest, rounds_to_win=1)
    expect(guest.locator("#take-boxes")).to_be_hidden()
    for number in SEAT_0_WINS:
        assert_calm(guest, 11)
        draw(pages, number)
    expect(host.locator("#rematch")).to_be_visible()
    assert_calm(host, 11)
    start(host, "Play the computer")
    assert_calm(host, 11)


def test_a_script_writes_a_date_as_the_server_does(visitor):
    page = visitor(timezone_id=ZONE)
    page.clock.set_fixed_time(datetime.fromisoformat(NOW))
    write = """async (dates) => {
        const beside = document.querySelector("script[src*=time-zone]").src;
        const { dateWords } = await import(new URL("dates.js", beside));
        return dates.map(([dateTime, form]) => dateWords({ dateTime, dataset: { form } }));
    }"""
    assert page.evaluate(write, DATES) == [expected for _moment, _form, expected in DATES]


def test_your_own_row_of_a_long_leaderboard_is_always_in_sight(visitor, running):
    site = running(Site())
    site.manage("shell", "-c", SIXTY_LEADERS, check=True)
    page = visitor(phone=True, at=site, **SCREEN)
    sign_up(page)
    page.goto("/leaderboard/")
    expect(page.locator(".ranking > li")).to_have_count(51)
    for top in (0, 1000, 10_000):
        page.evaluate(f"scrollTo(0, {top})")
        spot = middle(page.locator("#own-rank"))
        assert page.evaluate("(at) => !!document.elementFromPoint(...at).closest('.own')", spot)
