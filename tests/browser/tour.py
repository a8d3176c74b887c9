"""Every kind of page, in each of its main states. Names are Cyrillic, for the pseudo-locale."""

import secrets

from playwright.sync_api import expect

from games.coach.lessons import LESSONS
from tests.support.clients import ApiPlayer
from tests.support.play import PASSWORD, SEAT_0_WINS, TIE

GUEST_PAGES = [
    "/",
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/reset/",
    "/accounts/name/",
    "/history/",
    "/club/",
]
ACCOUNT_PAGES = [
    "/",
    "/history/",
    "/leaderboard/",
    "/leaderboard/ratings/",
    "/watch/",
    "/club/",
    "/tournaments/",
    "/tournaments/new/",
    "/classes/",
    "/classes/new/",
    "/worksheets/",
    "/learn/",
    "/puzzles/",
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
    "/nowhere/",
    "/join/?code=1",
]


def register(page, site):
    name = "Игрок" + str(secrets.randbelow(10**9))
    page.goto("/accounts/signup/")
    for field, value in {"username": name, "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", value)
    page.press("[name=password2]", "Enter")
    expect(page.locator(".identity")).to_have_text(name)
    return name, ApiPlayer(
        site, ApiPlayer(site).post("tokens", username=name, password=PASSWORD)["token"]
    )


def stops(page, site):
    """Shows each stop in `page`, and yields a word for it."""
    for path in GUEST_PAGES:
        yield _visit(page, path)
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
    for path in ACCOUNT_PAGES + paths + [f"/players/{name}/"]:
        yield _visit(page, path)

    _visit(page, f"/m/{over}/review/")
    expect(page.locator("#summary")).not_to_be_empty(timeout=120_000)
    yield "a finished review"
    _visit(page, f"/m/{matches[1]}/")
    for dialog in ("resign", "preferences", "say"):
        page.click(f"[data-opens={dialog}]")
        yield f"the {dialog} dialog"
        page.keyboard.press("Escape")
    page.goto("/club/")
    page.locator("form[action='/club/new/'] button").click()
    page.wait_for_url("**/host/")
    yield "a club night's host"
    yield _visit(page, page.url.removesuffix("host/"))
    rival.post("challenges", opponent=name)
    yield _visit(page, f"/players/{rival_name}/")


def _visit(page, path):
    page.goto(path)
    if page.locator("#presence").count():
        expect(page.locator("#presence[data-here]")).to_have_count(1)
    page.evaluate(
        "document.querySelectorAll('details').forEach((details) => (details.open = true))"
    )
    return path
