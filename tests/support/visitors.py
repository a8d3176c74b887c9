"""People and programs that use a running site without a browser."""

import json
import secrets
from contextlib import contextmanager

import httpx

from tests.support.clients import ApiPlayer, MatchSocket
from tests.support.play import PASSWORD


class Visitor:
    """Keeps cookies, and sends forms as a page would."""

    def __init__(self, site):
        self.site = site
        limits = httpx.Limits(max_keepalive_connections=0)  # the site may restart
        self.http = site.client(limits=limits)
        self.http.get("/club/")

    @property
    def cookie(self):
        return {"Cookie": f"sessionid={self.http.cookies['sessionid']}"}

    def submit(self, path, **fields):
        """Returns the path that the form leads to."""
        token = {"csrfmiddlewaretoken": self.http.cookies["csrftoken"]}
        response = self.http.post(path, data=fields | token)
        assert response.status_code == 302, response.text
        return response.headers["Location"]

    def sign_up(self, name):
        self.name = f"{name}{secrets.token_hex(3)}"
        self.submit("/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD)
        return self

    def api(self, site=None):
        credentials = {"username": self.name, "password": PASSWORD}
        token = self.http.post("/api/v1/tokens", json=credentials).json()["token"]
        return ApiPlayer(site or self.site, token)

    def ask_for_match(self, tournament):
        """Opens the page as a player who waits. Returns the match that it leads to, or None."""
        response = self.http.get(f"{tournament}?waiting")
        assert response.status_code in (200, 302)
        return response.headers.get("Location", "").removeprefix("/m/").strip("/") or None

    def socket(self, code):
        return MatchSocket(self.site, code, self.cookie)


@contextmanager
def listening(player):
    """The player's events, without pings."""
    with player.http.stream("GET", "events") as response:
        assert response.status_code == 200
        assert "Content-Encoding" not in response.headers
        events = map(json.loads, response.iter_lines())
        yield (event for event in events if event["type"] != "ping")
