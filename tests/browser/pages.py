"""What a person does on the pages."""

import secrets

from playwright.sync_api import expect

from tests.support.play import PASSWORD

DESKTOP = {"viewport": {"width": 1200, "height": 750}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def status(page):
    return expect(page.get_by_role("status"))


def line(page, number):
    return page.locator(f'button[data-line="{number}"]')


def drawn_lines(page):
    return expect(page.locator(".line[data-drawn]"))


def sign_up(page, name="player"):
    """Returns the name, made unique because tests share a site."""
    name = f"{name}{secrets.token_hex(3)}"
    page.goto("/accounts/signup/")
    page.fill("[name=username]", name)
    page.fill("[name=password1]", PASSWORD)
    page.fill("[name=password2]", PASSWORD)
    press(page, "Sign up")
    expect(page.locator(".identity")).to_have_text(name)
    return name


def start(page, button, **options):
    """Start a match from the home page, on 2×2 boxes unless told otherwise."""
    page.goto("/")
    page.locator("summary", has_text="Options").click()
    for name, value in ({"rows": 2, "cols": 2} | options).items():
        page.select_option(f"[name={name}]", str(value))
    press(page, button)
    page.wait_for_url("**/m/*/")


def meet(host, guest, **options):
    start(host, "Play a friend", **{"turn_seconds": 120} | options)  # outlasting any wait
    guest.goto(host.url)
    press(guest, "Join")
    for page in (host, guest):
        expect(page.locator(".presence.here")).to_have_count(1)


def draw(pages, *numbers):
    """Draw each line on the page whose turn it is, and wait until every page shows it."""
    for number in numbers:
        turn = int(pages[0].locator("#state[data-turn]").get_attribute("data-turn"))
        line(pages[turn % len(pages)], number).click()
        for page in pages:
            expect(line(page, number)).to_have_attribute("data-drawn", str(turn))
