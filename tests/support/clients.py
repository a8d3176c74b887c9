"""A player who uses a running site through its API and sockets."""

import json
import re
import socket
import time
from functools import partial

from websockets.sync import client

from tests.support.processes import LONG_PATIENCE, PATIENCE

connect = partial(client.connect, proxy=None, open_timeout=PATIENCE)


class ApiPlayer:
    def __init__(self, site, token=None):
        self.site = site
        self.http = site.client("/api/v1/")
        self.token = token or self.post("guests")["token"]
        self.http.headers["Authorization"] = f"Bearer {self.token}"

    def post(self, path, **body):
        response = self.http.post(path, json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def match(self, code):
        response = self.http.get(f"matches/{code}")
        assert response.status_code == 200, response.text
        return response.json()

    def create(self, mode="private", **options):
        return self.post("matches", mode=mode, **options)["id"]

    def draw(self, code, line):
        round_ = self.match(code)["round"]
        move = {"round": round_["number"], "ply": len(round_["lines"]), "line": line}
        return self.post(f"matches/{code}/lines", **move)

    def socket(self, code):
        return MatchSocket(self.site, code, {"Authorization": f"Bearer {self.token}"})


def pair(site, other_site=None, **options):
    """A match in play, and its first and second seat."""
    host, guest = ApiPlayer(site), ApiPlayer(other_site or site)
    code = host.create(**{"turn_seconds": LONG_PATIENCE} | options)  # so that no clock draws
    guest.post(f"matches/{code}/join")
    return code, host, guest


class MatchSocket:
    def __init__(self, site, code, headers=None, host=None):
        """`host` is the name that the site is called by. The connection is always to loopback."""
        address = f"ws://{host or f'127.0.0.1:{site.port}'}/ws/m/{code}/"
        loopback = socket.create_connection(("127.0.0.1", site.port))
        opening = connect(address, sock=loopback, additional_headers=headers, max_queue=None)
        self.connection = opening.__enter__()
        self.table = self.expect('id="table"')

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.connection.close()

    def send(self, frame):
        self.connection.send(frame if isinstance(frame, str | bytes) else json.dumps(frame))

    def expect(self, pattern, seconds=PATIENCE):
        """The next frame that has this regular expression in it."""
        give_up = time.monotonic() + seconds
        while True:
            frame = self.connection.recv(max(0, give_up - time.monotonic()))
            if re.search(pattern, frame):
                return frame

    def expect_line(self, line):
        return self.expect(f'data-line="{line}" data-drawn')

    def refusal(self):
        return re.search('data-error="(.+?)"', self.expect("data-error"))[1]


def submit(browser, path, **form):
    """Post a form with an `httpx.Client`, as a page would."""
    browser.get("/")
    return browser.post(path, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})


def is_complete(review):
    """Whether this answer from a review's `progress/` is its last."""
    return "data-follows" not in review.raise_for_status().text
