"""What the image and the compose files give the site. No container is started."""

import re

import pytest

from config import environment
from games.web.visitors import shareable_url
from tests.support.clients import submit
from tests.support.processes import ROOT, Site, until


def test_compose_passes_on_every_setting():
    source = "".join(path.read_text() for path in ROOT.glob("config/*.py"))
    read = set(re.findall(r'\b(?:text|flag|number|words|_url)\(\s*"([A-Z_]+)"', source))
    documented = re.findall(r"^\| `([A-Z_]+)`", (ROOT / "docs/settings.md").read_text(), re.M)
    passed = re.findall(r"^ +- ([A-Z_]+)\b", (ROOT / "compose.yaml").read_text(), re.M)
    assert set(passed) == read - {"DOUBLECROSS_STATELESS"} == {*documented} - {"DOUBLECROSS_DATA"}


@pytest.mark.parametrize(
    ("listen", "url"),
    [
        ("9000", "http://127.0.0.1:9000"),
        ("127.0.0.1:9000-9010", "http://127.0.0.1:9000"),
        ("0.0.0.0:8000", "http://127.0.0.1:8000"),
        ("192.168.1.20:80", "http://192.168.1.20:80"),
        ("[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_published_port_is_read_as_docker_takes_it(monkeypatch, listen, url):
    monkeypatch.setenv("DOUBLECROSS_PUBLISHED_AT", listen)
    assert environment.published_url() == url
    monkeypatch.setenv("DOUBLECROSS_PUBLISHED_AT", url + "/")
    with pytest.raises(environment.SetupError, match="LISTEN"):
        environment.published_url()


@pytest.mark.slow
def test_the_image_hands_out_the_address_that_its_visitor_used():
    name = "DOUBLECROSS_PUBLISHED_AT"
    published = re.search(rf"{name}=(\S+)", (ROOT / "Dockerfile").read_text())[1]
    with Site("--host", "0.0.0.0", **{name: published}) as site:
        with site.client(follow_redirects=True) as browser:
            page = submit(browser, "/play/", mode="private")
        assert f'"{page.url}"' in page.text
        assert "works only on this computer" in page.text
        until(lambda: "Data is in" in site.log)
        assert ("is at http://127.0.0.1:8000/" in site.log, "Scan" in site.log) == (True, False)


@pytest.mark.parametrize(
    ("peer", "link"), [("127.0.0.1", "http://10.0.2.15:8000/"), ("10.0.2.2", "http://localhost/")]
)
def test_the_machines_address_stands_in_for_localhost_only_on_that_machine(
    rf, settings, peer, link
):
    settings.SITE_URL = "http://10.0.2.15:8000"
    assert shareable_url(rf.get("/", HTTP_HOST="localhost", REMOTE_ADDR=peer), "/") == link
