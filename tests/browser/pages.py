"""What a person does on the pages."""

import re
import secrets
from pathlib import Path

from playwright.sync_api import expect

from tests.support.play import PASSWORD

DESKTOP = {"viewport": {"width": 1200, "height": 750}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
WAYS = {
    "Play a friend": ("friend", {"mode": "private"}),
    "Same device": ("friend", {"mode": "local"}),
    "Play the computer": ("computer", {}),
    "Quick match": ("quick", {}),
}
PRESETS = {"rows": "board", "cols": "board", "turn_seconds": "pace"}
ROSTERS = Path(__file__).parents[1] / "data" / "rosters"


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
    signed_in_as(page, name)
    return name


def signed_in_as(page, name):
    expect(page.locator(".identity")).to_have_accessible_name(re.compile(re.escape(name)))


def upload_class_list(page):
    """As a new teacher, up to the page that checks the list."""
    sign_up(page)
    page.goto("/classes/new/")
    page.get_by_label("Title").fill("7B")
    page.get_by_label("Or upload it").set_input_files(ROSTERS / "oneroster-with-teacher.csv")
    press(page, "Check the list")


def from_menu(page, name, opener="menu"):
    page.click(f"[data-opens={opener}]")
    page.locator("dialog[open]").locator("a, button").filter(has_text=name).first.click()


def choose(sheet, **options):
    """Sets fields by name, wherever in a sheet of options they are."""
    for name, value in options.items():
        field = sheet.locator(f"[name={name}]").first
        if preset := PRESETS.get(name):
            for other in sheet.locator(f"[name={preset}][value=other]").all():
                other.check()
        if not field.is_visible():
            sheet.locator("summary").first.click()
        kind = field.evaluate("(field) => field.type")
        if kind == "radio":
            sheet.locator(f"[name={name}][value='{value}']").check()
        elif kind == "checkbox":
            field.set_checked(bool(value))
        elif kind == "select-one":
            field.select_option(str(value))
        else:
            field.fill(str(value))


def open_options(page, button):
    way, chosen = WAYS[button]
    page.click(f"[data-opens={way}-options]")
    choose(sheet := page.locator(f"#{way}-options"), **chosen)
    return sheet


def start(page, button, **options):
    """Start a match from the home page, on 2×2 boxes unless told otherwise."""
    page.goto("/")
    size = {} if button == "Quick match" else {"rows": 2, "cols": 2}
    choose(open_options(page, button), **size | options)
    press(page, "Start")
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
