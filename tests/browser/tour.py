"""Every kind of page, in each of its main states. Names are Cyrillic, for the pseudo-locale."""

import json
import secrets
import sys

from playwright.sync_api import expect

from games.coach.lessons import LESSONS
from tests.browser.pages import signed_in_as
from tests.support.clients import ApiPlayer
from tests.support.play import PASSWORD, SEAT_0_WINS, TIE
from tests.support.processes import LONG_PATIENCE, ROOT, Site

STAGE = "from tests.browser.scenes import stage; stage()"
GUEST_PAGES = [
    "/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/reset/",
    "/accounts/name/",
    "/history/",
    "/club/",
    "/learn/rules/",
    "/join/",
]
ACCOUNT_PAGES = [
    "/",
    "/history/",
    "/leaderboard/",
    "/leaderboard/ratings/",
    "/watch/",
    "/club/",
    "/groups/",
    "/tournaments/new/",
    "/players/?name=Иг",
    "/history/?result=won",
    "/classes/new/",
    "/worksheets/",
    "/learn/",
    "/puzzles/themes/",
    "/puzzles/1/",
    "/analysis/",
    "/import/",
    "/insights/",
    "/accounts/",
    "/ladder/",
    "/privacy/",
    "/accounts/rename/",
    "/accounts/password/",
    "/accounts/tokens/",
    "/accounts/blocks/",
    "/accounts/data/",
    "/notifications/",
]
REFUSED = ["/nowhere/", "/join/?code=1"]
CLOSED = "/accounts/signup/?closed"


class TourSite(Site):
    """It starts with the scenes, and notes which templates it shows."""

    def __init__(self):
        program = [sys.executable, "-m", "tests.browser.recording"]
        super().__init__(program=program, PYTHONPATH=str(ROOT), DOUBLECROSS_LIMIT_FACTOR="20")
        self.shown = self.folder / "templates"
        self.environment["TEMPLATES_SHOWN"] = str(self.shown)

    def __enter__(self):
        for command in (["migrate"], ["shell", "-v0", "-c", STAGE]):
            run = self.manage(*command)
            assert run.returncode == 0, run.stderr
        self.scenes = json.loads(run.stdout)
        self.shown.write_text("")
        return super().__enter__()

    def templates_missed(self):
        folder = ROOT / "templates"
        known = {str(path.relative_to(folder)) for path in folder.rglob("*.html")}
        return known - set(self.shown.read_text().split())


def register(page, site):
    name = "Игрок" + str(secrets.randbelow(10**9))
    page.goto("/accounts/signup/")
    for field, value in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    page.press("[name=password2]", "Enter")
    signed_in_as(page, name)
    return name, ApiPlayer(
        site, ApiPlayer(site).post("tokens", username=name, password=PASSWORD)["token"]
    )


def stops(page, site):
    """Shows each stop in `page`, and yields a word for it."""
    for session, paths in site.scenes:
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        for path in paths:
            yield _visit(page, path)
    page.context.clear_cookies()
    for path in GUEST_PAGES:
        yield _visit(page, path)
    yield from _as_a_guest(page, site)
    rival_name, rival = register(page, site)
    page.context.clear_cookies()
    yield _visit(page, f"/m/{rival.create(listed=True)}/")
    name, own = register(page, site)

    def match(lines=(), **options):
        code = own.create(
            **{"rows": 2, "cols": 2, "turn_seconds": 86_400, "listed": True} | options
        )
        rival.post(f"matches/{code}/join")
        for line in lines:
            (own, rival)[own.match(code)["round"]["turn"]].draw(code, line)
        return code

    over = match(SEAT_0_WINS, rounds_to_win=1, rated=True)
    matches = [
        over,
        match(TIE),
        match([13, 40], rows=12, cols=12, start="icelandic"),
        own.create("computer"),
        own.create(),
        own.create(seats=3),
        own.create(seats=4, computers=["beginner", "practice", "club"]),
    ]
    paths = [f"/m/{code}/" for code in matches] + [
        f"/m/{over}/replay/?ply=9",
        f"/learn/{LESSONS[0].slug}/",
    ]
    for path in ACCOUNT_PAGES + REFUSED + paths + [f"/players/{name}/"]:
        yield _visit(page, path)

    _visit(page, f"/m/{over}/review/")
    expect(page.locator("#summary")).not_to_be_empty(timeout=1000 * LONG_PATIENCE)
    yield "a finished review"
    _visit(page, f"/m/{matches[1]}/")
    yield from _sheets(page, "menu", "resign", "preferences", "say", "language")
    _visit(page, f"/m/{over}/")
    yield from _sheets(page, "rematch-options")
    _visit(page, "/")
    yield from _sheets(page, "friend-options", "computer-options", "quick-options", "own-menu")
    page.goto("/club/")
    page.locator("form[action='/club/new/'] button").click()
    page.wait_for_url("**/host/")
    yield "a club night's host"
    yield _visit(page, page.url.removesuffix("host/"))
    page.goto("/classes/new/")
    page.fill("[name=title]", "Девятый")
    page.fill("[name=roster]", "Фамилия;Имя;Отчество\nСоколова;Анна;Ивановна\nЛи;Ян;Петрович")
    page.press("[name=title]", "Enter")
    expect(page.locator("#checked")).to_be_visible()
    yield "a class list to check"
    rival.post("challenges", opponent=name)
    yield _visit(page, f"/players/{rival_name}/")
    page.context.clear_cookies()
    page.goto("about:blank")
    site.environment["DOUBLECROSS_SIGNUP"] = "0"
    site.restart()
    yield _visit(page, CLOSED)


def _as_a_guest(page, site):
    for way in ("quick", "friend", "computer"):
        page.goto("/")
        page.locator(f"#{way} .way button").first.click()
        page.wait_for_url("**/m/*/")
        yield _visit(page, page.url)
    page.click("[hx-post$='/hint/']")
    expect(page.locator("#hint")).not_to_be_empty(timeout=1000 * LONG_PATIENCE)
    _open_sheet(page, "preferences")
    page.click("[hx-post$='/move/']")
    link = page.locator("#handover input").input_value()
    yield "a hint, and the link to another device"
    page.context.clear_cookies()
    yield _visit(page, link)


def _sheets(page, *names):
    for name in names:
        _open_sheet(page, name)
        yield f"the sheet {name}"
        page.keyboard.press("Escape")


def _open_sheet(page, name):
    page.locator(f"[data-opens={name}]").first.dispatch_event("click")
    expect(page.locator(f"dialog#{name}")).to_be_visible()


def _visit(page, path):
    assert page.goto(path).ok or path in (*REFUSED, CLOSED), path
    if page.locator("#presence").count():
        expect(page.locator("#presence[data-here]")).to_have_count(1)
    page.evaluate(
        "document.querySelectorAll('details').forEach((details) => (details.open = true))"
    )
    return path
