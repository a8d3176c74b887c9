import os
import re
import resource
import socket
import sqlite3
import time
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from tests.support.clients import ApiPlayer, MatchSocket, pair, submit
from tests.support.play import PASSWORD
from tests.support.processes import Site, until

pytestmark = pytest.mark.slow


def test_a_site_on_loopback_answers_only_to_its_own_names(site):
    assert f"Doublecross is at {site.url}/" in site.log
    with Site() as quiet:  # Django logs a traceback for this
        assert quiet.get(headers={"Host": "other.example"}).status_code == 400


def test_phones_can_play_on_a_shared_site_by_any_name():
    with Site("--host", "0.0.0.0", PYTHONIOENCODING="utf-8") as site:
        assert until(lambda: "█" in site.log)
        assert re.search(rf"Doublecross is at http://[\d.]+:{site.port}/", site.log)
        host = f"192.168.1.20:{site.port}"
        headers = {"Host": host, "Origin": f"http://{host}"}
        page = site.get(headers=headers)
        token = re.search("csrftoken=(\\w+)", page.headers["set-cookie"])[1]
        form = {"mode": "local", "csrfmiddlewaretoken": token}
        made = site.post("/play/", data=form, headers=headers | {"Cookie": f"csrftoken={token}"})
        session = re.search("sessionid=\\w+", made.headers["set-cookie"])[0]
        code = made.headers["location"].split("/")[2]
        with MatchSocket(
            site, code, {"Origin": headers["Origin"], "Cookie": session}, host
        ) as phone:
            phone.send({"round": 1, "ply": 0, "line": 0})
            phone.expect_line(0)


def test_one_setting_makes_the_deployment_check_clean():
    site = Site(PUBLIC_URL="https://dots.example.org")
    with site:
        assert "no issues" in site.manage("check", "--deploy").stdout
        proxied = {"Host": "dots.example.org", "X-Forwarded-Proto": "https"}
        headers = site.get(headers=proxied).headers
        assert "Secure" in headers["set-cookie"]
        assert headers["strict-transport-security"] == "max-age=31536000"


def test_a_port_in_use_is_explained(site):
    result = site.manage("serve", "--port", str(site.port))
    assert (result.returncode, "--port" in result.stderr, "Traceback" in result.stderr) == (
        1,
        True,
        False,
    )


def test_assets_are_compressed_and_kept_for_ever(site):
    sheet = re.search('href="(/static/.+?css)"', site.get().text)[1]
    headers = site.get(sheet, headers={"Accept-Encoding": "gzip"}).headers
    assert (headers["content-encoding"], "immutable" in headers["cache-control"]) == ("gzip", True)


def test_assets_left_half_collected_are_collected_again_and_old_versions_go():
    with Site() as site:
        sheet = re.search('href="(/static/.+?css)"', site.get().text)[1]
        whole = site.get(sheet).text
        site.kill()
        (current,) = (site.folder / "data/static").iterdir()
        (current / ".complete").unlink()
        (site.folder / f"data{sheet}").write_text("")
        for age, name in enumerate(("previous", "older")):
            current.with_name(name).mkdir()
            os.utime(current.with_name(name), (0, 1000 - age))
        site.start()
        assert site.get(sheet).text == whole != ""
        assert {it.name for it in current.parent.iterdir()} == {current.name, "previous"}


def test_a_huge_body_is_refused_before_it_is_sent(site):
    with socket.create_connection(("127.0.0.1", site.port), 20) as connection:
        connection.sendall(
            b"POST /play/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_a_deadline_that_passed_while_the_site_was_down_is_renewed():
    with Site() as site:
        code, host, _ = pair(site, turn_seconds=3600)
        host.draw(code, 0)
        site.kill()
        with closing(sqlite3.connect(site.folder / "data/doublecross.sqlite3")) as db, db:
            db.execute("UPDATE games_match SET due_at = datetime(due_at, '-2 hours')")
            db.execute("UPDATE games_pulse SET at = datetime(at, '-2 hours')")
        site.start()
        today = time.strftime("%Y-%m-%dT%H:%M:%S", time.gmtime())
        until(lambda: host.match(code)["round"]["deadline"] > today)
        assert host.match(code)["round"]["lines"] == [0]


def test_a_full_disk_refuses_the_move_in_words_and_corrupts_nothing():
    with Site() as site:
        code, host, guest = pair(site)
        host.draw(code, 0)
        move = {"round": 1, "ply": 1, "line": 1}
        with guest.socket(code) as live:
            # From now on the kernel refuses the server's writes, as a full disk does.
            _, most = resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE)
            resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (1, most))
            live.send(move)
            assert "disk is full" in live.expect("data-error")
            refused = guest.http.post(f"matches/{code}/lines", json=move)
            assert (refused.status_code, refused.json()["error"]) == (503, "disk_full")
            assert host.match(code)["round"]["lines"] == [0]
            with site.client() as browser:
                assert "disk is full" in submit(browser, "/play/", mode="local").text
            resource.prlimit(site.process.pid, resource.RLIMIT_FSIZE, (most, most))
            live.send(move)
            live.expect_line(1)
        assert site.manage("audit").returncode == 0


def test_the_operator_renames_and_bans(site):
    site.manage(
        "shell", "-c", f"User.objects.create_user('Rude', password={PASSWORD!r})", check=True
    )
    token = ApiPlayer(site).post("tokens", username="rude", password=PASSWORD)["token"]
    player = ApiPlayer(site, token)
    code = player.create("computer")
    with player.socket(code) as live:
        assert "No spaces" in site.manage("rename", "rude", "not valid").stderr
        site.manage("rename", "rude", "Polite", check=True)
        live.expect("Polite")
        site.manage("ban", "polite", check=True)
        with pytest.raises(ConnectionClosed):
            live.expect("never sent")
    assert player.http.post("matches", json={"mode": "local"}).status_code == 401
    site.manage("ban", "polite", "--lift", check=True)
    assert player.http.get("account").status_code == 401
    assert ApiPlayer(site).match(code)["status"] == "cancelled"


@pytest.mark.parametrize(
    "kind",
    [
        "text/plain; charset*=x''%41",
        "application/x-www-form-urlencoded; charset=hex",
        "multipart/form-data; boundary=b; charset=punycode",
        "multipart/form-data; boundary=b",
    ],
)
def test_an_odd_content_type_is_no_server_error(site, kind):
    body = "--b\r\nContent-Disposition: form-data; name*=x''%41\r\n\r\n\xff\r\n--b--\r\n"
    headers = {"Content-Type": kind, "Cookie": f"csrftoken={'a' * 32}"}
    for path in ("/play/", "/api/v1/tokens"):
        answer = site.post(f"{path}?a=%41", content=body, headers=headers)
        assert 400 <= answer.status_code < 500
