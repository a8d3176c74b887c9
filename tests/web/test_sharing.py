import io
import re
import subprocess
import sys
from html import unescape

from django.conf import settings
from django.contrib.staticfiles import finders
from PIL import Image, ImageColor

from games.display import preview
from games.models import User
from games.rules import Board, Position
from games.runtime import limits
from games.services import guests, rooms
from tests.support import play
from tests.support.processes import ROOT, clean_environment


def tag(page, name):
    return unescape(re.search(f'property="og:{name}" content="(.*?)"', page.text)[1])


def top_left_line(png):
    """The colour in the middle of line 0 on 2×2 boxes."""
    return Image.open(io.BytesIO(png)).getpixel((223, 132))


def test_a_link_names_its_host_and_pictures_its_board(ada, as_user):
    guest = play.guest()
    guests.name_guest(guest, '<b>&"')
    code, crawler = rooms.open_room(guest, play.small(), "guest").match.code, as_user()
    page = crawler.get(f"/m/{code}/")
    assert tag(page, "title") == '<b>&" invites you to Dots and Boxes'
    empty = crawler.get(tag(page, "image"))
    assert (empty["Content-Type"], User.objects.count()) == ("image/png", 2)
    assert Image.open(io.BytesIO(empty.content)).size == (1200, 630)
    assert top_left_line(empty.content) == ImageColor.getrgb(preview.CARD)

    rooms.join(code, ada)
    play.draw(code, 0)
    address = tag(crawler.get(f"/m/{code}/"), "image")
    assert address.startswith("http://testserver/")
    assert address != tag(page, "image")
    assert top_left_line(crawler.get(address).content) == ImageColor.getrgb(preview.SEATS[0])


def test_a_replays_link_pictures_its_position(ada, bo, as_user):
    code, crawler = play.start(ada, bo), as_user()
    play.play_rounds(code, [1, 0, *play.TIE[2:]], [0])
    for query, colour in (("round=1&ply=1", preview.CARD), ("round=1&ply=2", preview.SEATS[1])):
        address = tag(crawler.get(f"/m/{code}/replay/?{query}"), "image")
        assert top_left_line(crawler.get(address).content) == ImageColor.getrgb(colour)
    for query in ("round=9&ply=9999", "round=-1&ply=x", "round=0", f"ply={'9' * 5000}"):
        png = crawler.get(f"/m/{code}/preview.png?{query}").content
        assert top_left_line(png) == ImageColor.getrgb(preview.SEATS[0])


def test_initials_that_the_font_lacks_become_numbers():
    position = Position.after(Board(2, 12), range(62))
    assert preview.preview_png(position, ("明", "A")) == preview.preview_png(position, ("1", "2"))


def test_pictures_are_limited(ada, bo, as_user, monkeypatch):
    monkeypatch.setattr(limits, "PREVIEWS", limits.Limit("previews", 1, 60))
    path = f"/m/{play.start(ada, bo)}/preview.png"
    assert as_user().get("/m/22222222/preview.png").status_code == 404
    assert [as_user().get(path).status_code for _ in range(2)] == [200, 429]


def test_pillow_is_not_loaded_until_a_picture_is_wanted():
    script = "import sys, config.asgi, config.urls; sys.exit('PIL' in sys.modules)"
    environment = clean_environment(DOUBLECROSS_DATA=str(settings.DATA_DIR))
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT, env=environment).returncode == 0


def test_the_manifests_icons_are_the_sizes_it_says(as_user):
    icons = as_user().get("/manifest.webmanifest").json()["icons"]
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        with Image.open(finders.find(icon["src"].removeprefix(settings.STATIC_URL))) as image:
            assert "{}x{}".format(*image.size) == icon["sizes"]
