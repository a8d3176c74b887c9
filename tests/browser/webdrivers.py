"""Firefox and WebKit as Debian ships them. Playwright drives only its own builds of those."""

import os
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import exceptions
from selenium.webdriver.common.by import By
from selenium.webdriver.common.proxy import Proxy
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.processes import PATIENCE

# Beyond what geckodriver turns off: Firefox would ask Mozilla for lists and updates.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
}
# A live page replaces elements, and shields a button that has just moved or been pressed.
NOT_YET = (
    exceptions.StaleElementReferenceException,
    exceptions.ElementClickInterceptedException,
    exceptions.ElementNotInteractableException,
)


def installed(*names):
    """Selenium would download a program that it is not given."""
    if not (program := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not installed")
    return program


@contextmanager
def dead_end():
    """A proxy that refuses everything, for whatever is not on this machine."""
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        address = "{}:{}".format(*unheard.getsockname())
        yield Proxy({"httpProxy": address, "sslProxy": address, "noProxy": ["127.0.0.1"]})


@contextmanager
def virtual_screen():
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox-esr", "firefox")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.FirefoxService(installed("geckodriver"))
    with dead_end() as options.proxy, webdriver.Firefox(options, service) as driver:
        yield driver


@contextmanager
def webkit():
    program, options = installed("WebKitWebDriver"), webdriver.WebKitGTKOptions()
    with dead_end() as options.proxy, virtual_screen() as display:
        environment = os.environ | {"DISPLAY": display, "GDK_BACKEND": "x11"}
        service = webdriver.WebKitGTKService(program, env=environment)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


class Tab:
    """What a person does on a site. Each step waits until it can be done."""

    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site.url + path)

    def script_errors(self):
        """Those since this was last asked."""
        take = "const { errors } = sessionStorage; delete sessionStorage.errors; return errors"
        return (self.driver.execute_script(take) or "").splitlines()

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, PATIENCE, 0.05, NOT_YET)
        return wait.until(lambda _: condition(), f"gave up waiting for {what}")

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector):
        return self.until(lambda: self.all(selector), selector)[0]

    def click(self, selector):
        self._click(By.CSS_SELECTOR, selector)

    def press(self, name):
        is_named = f".//text()[normalize-space() = '{name}'] or @aria-label = '{name}'"
        self._click(By.XPATH, f"//button[{is_named}]")

    def expect_count(self, selector, count):
        self.until(lambda: len(self.all(selector)) == count, f"{count} of {selector}")

    def expect_status(self, words):
        self.until(lambda: words in self.find("[role=status]").text, f"the status {words!r}")

    def _click(self, by, selector):
        def clicked():
            element = self.driver.find_element(by, selector)
            # A driver does not scroll to what lies behind a sticky bar.
            self.driver.execute_script("arguments[0].scrollIntoView({block: 'nearest'})", element)
            element.click()
            return True

        self.until(clicked, selector)
