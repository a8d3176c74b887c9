from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.pages import DESKTOP, PHONE
from tests.support.processes import PATIENCE, chromium

expect.set_options(timeout=1000 * PATIENCE)


@pytest.fixture(scope="package")
def browser():
    """Package-wide only: Playwright runs an event loop, under which Django refuses queries."""
    with sync_playwright() as playwright:
        if not (program := chromium(playwright)):
            pytest.skip("Chromium is not installed: run `.venv/bin/playwright install chromium`")
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def running():
    """Starts a server for one test. It outlasts the test's pages, which would log its loss."""
    with ExitStack() as servers:
        yield servers.enter_context


@pytest.fixture
def visitor(browser, site, running):
    """Opens a page in a browser of its own. A console error fails the test unless `noisy`."""
    contexts, sites, errors = [], set(), []

    def open_page(path="/", *, phone=False, noisy=False, at=site, **options):
        # A service worker would hide a page's requests from `page.route`.
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=at.url, **(PHONE if phone else DESKTOP) | options)
        context.set_default_timeout(1000 * PATIENCE)
        contexts.append(context)
        sites.add(at)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        if not noisy:
            context.on("console", lambda m: m.type == "error" and errors.append(m.text))
        page = context.new_page()
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []
    assert all(it.process.poll() is None for it in sites), "start a test's site with `running`"
