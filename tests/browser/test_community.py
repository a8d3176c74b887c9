import io
from zipfile import ZipFile

import openpyxl
from playwright.sync_api import expect

from tests.browser.pages import draw, drawn_lines, from_menu, line, press, sign_up, start, status
from tests.support.clients import ApiPlayer
from tests.support.play import PASSWORD, SEAT_0_WINS


def banner(page):
    return page.get_by_role("complementary", name="Challenges")


def test_a_challenge_reaches_a_phone_mid_match_without_disturbing_it(visitor):
    challenger, target = visitor(), visitor(phone=True)
    challenger_name, name = sign_up(challenger), sign_up(target)
    start(target, "Same device", rows=6, cols=6)
    line(target, 3).focus()
    board = target.locator("#board").bounding_box()

    def challenge():
        challenger.goto("/players/")
        challenger.get_by_label("Challenge a player or a bot").fill(name[2:])
        challenger.get_by_role("link", name=name).click()
        press(challenger, "Challenge")
        expect(banner(target)).to_contain_text(f"{challenger_name} challenges you")

    challenge()
    strip = target.locator(".invited").bounding_box()
    assert target.locator("#board").bounding_box() == board
    assert strip["y"] + strip["height"] <= target.locator(".players").bounding_box()["y"]
    expect(line(target, 3)).to_be_focused()
    status(target).to_have_count(1)
    press(target, "Decline")
    status(challenger).to_contain_text(" declined")
    expect(target.locator(".invited")).to_have_count(0)

    challenge()
    press(challenger, "Cancel")
    expect(target.locator(".invited")).to_have_count(0)

    challenge()
    press(target, "Accept")
    status(challenger).to_have_text("Your turn")
    expect(target).to_have_url(challenger.url)


def test_a_challenge_can_be_looked_at_and_its_sender_blocked(visitor, site):
    page = visitor()
    name, sender = sign_up(page), ApiPlayer(site)
    code = sender.post("challenges", opponent=name)["id"]
    page.locator(".summons").click()
    page.wait_for_url(f"**/m/{code}/")
    from_menu(page, "Block")
    page.locator("dialog.question").get_by_role("button", name="Block").click()
    expect(page.get_by_role("button", name="Unblock")).to_be_visible()
    assert sender.http.post("challenges", json={"opponent": name}).status_code == 403


def open_public_room(page):
    page.locator(".heading [data-opens=public-room]").click()
    press(page, "Start")
    page.wait_for_url("**/m/*/")


def test_the_lobby_updates_itself(visitor):
    watcher, host, guest = visitor("/watch/"), visitor("/watch/"), visitor("/watch/", phone=True)
    open_public_room(host)
    code = host.url.split("/")[-2]
    guest.locator(f"#room-{code} a").click()
    press(guest, "Join")
    watcher.locator(f"#live-{code} a").click()
    expect(watcher.locator("#status-card")).to_contain_text("You are watching")


def test_it_goes_on_after_signing_out_in_another_tab(visitor):
    watcher = visitor()
    sign_up(watcher)
    with watcher.expect_request(lambda request: "hx-request" in request.headers):
        watcher.goto("/watch/")  # its socket opens, and has the lists fetched
    other_tab = watcher.context.new_page()
    other_tab.goto("/")
    with watcher.expect_websocket():
        from_menu(other_tab, "Sign out", "own-menu")
    open_public_room(host := visitor("/watch/"))
    watcher.bring_to_front()
    expect(watcher.locator(f"#room-{host.url.split('/')[-2]}")).to_be_visible()
    press(host, "Cancel")


def test_a_club_night_from_the_hosts_screen_and_two_phones(visitor):
    host = visitor("/club/")
    press(host, "Host a club night")
    code, phones = host.locator(".room-code").inner_text(), {}
    for name in ("Amara", "Typo"):
        phone = phones[name] = visitor("/club/", phone=True)
        phone.get_by_label("Type the code").fill(code)
        press(phone, "Go")
        phone.get_by_label("Your name").fill(name)
        press(phone, "Join")
        status(phone).to_have_text("You are in")
    host.get_by_role("link", name="Typo").click()
    host.get_by_label("Name at this club night").fill("Ben")
    press(host, "Rename")
    for side in ("rows", "cols"):
        host.select_option(f"[name={side}]", "2")
    press(host, "Start")

    for phone in phones.values():
        phone.wait_for_url("**/m/*/")
        expect(phone.locator(".presence.here")).to_have_count(1)
    pages = sorted(phones.values(), key=lambda p: p.locator("#table").get_attribute("data-plays"))
    first_match, winner = pages[0].url, pages[0].locator("#player0").get_attribute("data-name")
    draw(pages, *SEAT_0_WINS[:5])
    drawn_lines(host).to_have_count(5)
    draw(pages, *SEAT_0_WINS[5:])
    expect(host.locator("tbody tr").first).to_have_text(f"1 {winner} 1 0 3", use_inner_text=True)

    # Both go back, and are paired again, by themselves.
    for phone in pages:
        phone.wait_for_url(lambda url: "/m/" in url and url != first_match)
    status(pages[1]).to_have_text("Your turn")
    draw(pages[::-1], SEAT_0_WINS[0])
    from_menu(host, "End now")
    press(host, "End it")
    status(host).to_have_text("Ended by the host: the last matches are finishing")
    with host.expect_download() as download:
        from_menu(host, "Download results")
    book = openpyxl.load_workbook(io.BytesIO(download.value.path().read_bytes()))
    assert "Ben" in [cell.value for cell in book.active["B"]]


def test_making_a_token_downloading_and_deleting_an_account(visitor, site):
    page = visitor(phone=True)
    name = sign_up(page)
    page.goto("/accounts/")
    page.get_by_role("link", name="API tokens and bots").click()
    press(page, "Make a token")
    program = ApiPlayer(site, page.get_by_label("Copy your new token").input_value())
    assert program.http.get("account").json()["name"] == name
    code = program.create("local")

    page.goto("/accounts/data/")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download").click()
    with ZipFile(download.value.path()) as files:
        assert code in files.namelist()[-1]
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("cannot be undone").check()
    press(page, "Delete for good")
    expect(page.locator(".message")).to_have_text("Your data has been deleted.")
    assert program.http.get("account").status_code == 401


def test_chromium_finds_nothing_in_the_way_of_installing(visitor):
    page = visitor()
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["name"]) == ([], "Doublecross")
    obstacles = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {obstacle["errorId"] for obstacle in obstacles} <= {"in-incognito"}
