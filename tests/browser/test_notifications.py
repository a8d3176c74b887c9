"""The browser's own push service is never reached: subscribing is answered inside the page."""

import json

from playwright.sync_api import expect

from games.rules.match import DAY_SECONDS
from tests.browser.pages import line, press, status
from tests.support.clients import ApiPlayer
from tests.support.processes import Site, until
from tests.support.push import PushService

STAND_IN = """(({ endpoint, ...keys }) => {
    const unsubscribe = async () => delete localStorage.made;
    const made = { endpoint, toJSON: () => ({ keys }), unsubscribe };
    PushManager.prototype.subscribe = async () => ((localStorage.made = 1), made);
    PushManager.prototype.getSubscription = async () => (localStorage.made ? made : null);
    const get = () => localStorage.asked ?? "default";
    Object.defineProperty(Notification, "permission", { get });
    Notification.requestPermission = async () => (localStorage.asked = "granted");
})(%s)"""
HELD_COUNTS = """
    navigator.setAppBadge = async (count) => (window.badge = count);
    const ask = fetch;
    window.held = [];
    window.fetch = (address, ...rest) => String(address).startsWith("/waiting/")
        ? new Promise((resolve) => held.push(resolve))
        : ask(address, ...rest);
    window.answer = async (resolve, waiting) => {
        resolve({ json: async () => ({ waiting, follows: "" }) });
        await new Promise(setTimeout);
        return badge;
    };
"""


def test_waiting_matches_are_counted_and_one_press_goes_to_the_next(visitor, site):
    rival, page = ApiPlayer(site), visitor(phone=True)
    page.add_init_script("navigator.setAppBadge = async (n) => (document.body.dataset.badge = n)")
    first, second = codes = [rival.create(turn_seconds=DAY_SECONDS) for _ in range(2)]
    for code in codes:
        page.goto(f"/m/{code}/")
        press(page, "Join")
        status(page).to_contain_text("turn")
        rival.draw(code, 0)
    page.goto("/history/")
    expect(page).to_have_title("(2) History · Doublecross")
    page.get_by_role("link", name="Your turn (2)").click()
    page.locator(f"#awaited a[href$='/{first}/']").click()
    page.wait_for_url(f"**/m/{first}/")
    expect(page.locator("body")).to_have_attribute("data-badge", "2")
    line(page, 1).tap()
    expect(page.locator("body")).to_have_attribute("data-badge", "1")
    page.get_by_role("link", name="Next match (1)").click()
    page.wait_for_url(f"**/m/{second}/")


def test_a_count_that_arrives_late_undoes_nothing_newer(visitor, site):
    rival, page = ApiPlayer(site), visitor(phone=True)
    page.add_init_script(HELD_COUNTS)
    first, second = codes = [rival.create(turn_seconds=DAY_SECONDS) for _ in range(2)]
    for code in codes:
        page.goto(f"/m/{code}/")
        press(page, "Join")
        status(page).to_contain_text("turn")
        rival.draw(code, 0)
    status(page).to_have_text("Your turn")
    for _ in range(2):
        page.locator("#waiting").dispatch_event("news")
    line(page, 1).tap()
    page.wait_for_function("() => window.badge === 1")
    assert page.evaluate("(waiting) => answer(held.pop(), waiting)", [second]) == 0
    assert page.evaluate("(waiting) => answer(held.shift(), waiting)", [first, second]) == 0


def test_permission_is_asked_on_a_press_and_the_offline_page_comes_back_by_itself(visitor, running):
    service = running(PushService())
    site = running(Site(DOUBLECROSS_PUSH_HOSTS=service.origin))
    page = visitor(at=site, noisy=True, service_workers="allow")
    page.add_init_script(STAND_IN % json.dumps(service.device().fields))
    page.goto("/notifications/")
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_visible()
    assert page.evaluate("Notification.permission") == "default"
    press(page, "Turn on notifications")
    expect(page.locator("#push")).to_contain_text("are on for this device")
    page.reload()
    press(page, "Turn off notifications")
    expect(page.get_by_role("button", name="Turn on notifications")).to_be_visible()

    site.kill()
    page.goto("/history/")
    expect(page.get_by_role("heading")).to_have_text("You are offline")
    site.start()
    expect(page.get_by_role("heading", name="History")).to_be_visible()


IN_WORKER = """async ([name, data]) => {
    let work;
    const event = Object.assign(new Event(name), { data: { json: () => data } });
    event.waitUntil = (promise) => (work = promise);
    dispatchEvent(event);
    await work;
}"""


def worker_of(page):
    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    (worker,) = until(lambda: page.evaluate("1") and page.context.service_workers)
    return worker


def test_push_follows_a_new_address_and_leaves_the_browser_with_its_session(visitor, running):
    service = running(PushService())
    site = running(Site(DOUBLECROSS_PUSH_HOSTS=service.origin))
    page, rival = visitor(at=site, service_workers="allow"), ApiPlayer(site)
    first, second = service.device(), service.device()
    page.add_init_script(STAND_IN % json.dumps(first.fields))
    page.goto(f"/m/{(code := rival.create(turn_seconds=DAY_SECONDS))}/")
    press(page, "Join")
    press(page, "Turn on notifications")
    expect(page.locator("#push")).to_contain_text("are on for this device")
    page.goto("/history/")

    first.status = 410
    rival.draw(code, 0)
    until(lambda: first.requests)
    (worker := worker_of(page)).evaluate(
        """({ endpoint, ...keys }) => {
            const made = { endpoint, toJSON: () => ({ keys }) };
            registration.pushManager.subscribe = async () => made;
        }""",
        second.fields,
    )
    worker.evaluate(IN_WORKER, ["pushsubscriptionchange", None])
    rival.post(f"matches/{code}/resign", scope="match")
    until(lambda: second.titles == ["Match cancelled"])

    assert page.evaluate("localStorage.made")
    page.context.clear_cookies(name="sessionid")
    page.reload()
    until(lambda: not page.evaluate("localStorage.made"))


def test_a_notice_replaces_its_matchs_earlier_one_where_the_browser_would_not(visitor):
    worker = worker_of(visitor(service_workers="allow"))
    worker.evaluate("""() => {
        const shown = (self.shown = new Set());
        registration.getNotifications = async () => [...shown];
        registration.showNotification = async (title, { tag }) => {
            const notice = { title, tag, close: () => shown.delete(notice) };
            shown.add(notice);
        };
    }""")
    for title, tag in (("old", "a"), ("other", "b"), ("new", "a")):
        worker.evaluate(IN_WORKER, ["push", {"title": title, "tag": tag, "waiting": 1}])
    assert worker.evaluate("[...shown].map(({ title }) => title)") == ["other", "new"]


def test_where_push_cannot_work_the_page_says_why(visitor):
    iphone = visitor(user_agent="Mozilla/5.0 (iPhone)")
    iphone.add_init_script("delete window.PushManager")
    plain = visitor()
    plain.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    for page, reason in ((iphone, "Add to Home Screen"), (plain, "need HTTPS")):
        page.goto("/notifications/")
        expect(page.locator("#push")).to_contain_text(reason)
        expect(page.locator("#push button")).to_be_hidden()
