import io
import json
from zipfile import ZipFile

import pytest

from games import records
from games.features.archive import limits as archive_limits
from games.features.lobby import services
from games.models import Match, Status, Token, User
from games.queries.leaderboard import Leaderboard
from games.queries.state import load
from games.services import new_matches, removal, rooms, tokens
from tests.support import play

pytestmark = pytest.mark.usefixtures("audited")
DOWNLOAD = "/accounts/data/matches.zip"


def test_the_download_has_each_match_once_and_nobody_elses(ada, bo, as_user, monkeypatch):
    monkeypatch.setattr("games.features.archive.queries.zip_file.BATCH", 2)
    codes = [play.finished(ada, bo) for _ in range(3)] + [play.start(bo, ada)]
    codes.append(new_matches.play_local(ada, play.small(), ('../"x', "明")).match.code)
    rooms.open_room(ada, play.small())
    play.finished(bo, play.guest())
    with ZipFile(io.BytesIO(as_user(ada).get(DOWNLOAD).getvalue())) as files:
        account, *names = files.namelist()
        assert json.loads(files.read(account))["name"] == "Ada"
        assert [name[-12:-4] for name in names] == codes[::-1]
        assert records.read(files.read(names[0])).players == ('../"x', "明")
        assert list(records.read(files.read(names[-1])).rounds[0].lines) == play.SEAT_0_WINS


def test_downloads_are_limited_and_a_stranger_has_none(ada, as_user):
    client = as_user(ada)
    statuses = [client.get(DOWNLOAD).status_code for _ in range(archive_limits.DOWNLOADS.count + 1)]
    assert statuses[-2:] == [200, 429]
    assert "holds nothing about you" in as_user().get(DOWNLOAD, follow=True).text


def test_deleting_needs_the_password_and_the_tick(ada, as_user):
    client = as_user(ada)
    for fields in ({"password": "wrong", "sure": "on"}, {"password": play.PASSWORD}):
        assert client.post("/accounts/delete/", fields).status_code == 422
    assert client.get("/accounts/delete/").status_code == 405
    assert User.objects.exists()
    page = client.post("/accounts/delete/", {"password": play.PASSWORD, "sure": "on"}, follow=True)
    assert "has been deleted" in page.text
    assert (User.objects.exists(), page.context["user"].is_authenticated) == (False, False)


def test_a_guest_can_go_too(as_user):
    as_user(play.guest()).post("/accounts/delete/", {"sure": "on"})
    assert not User.objects.exists()


def test_opponents_keep_whole_histories_under_an_anonymous_name(ada, bo, as_user):
    finished, live = play.finished(bo, ada, rated=True), play.start(ada, bo, rated=True)
    play.draw(live, 0, 1)
    invitation = services.challenge(bo, ada, play.small()).match.code
    new_matches.play_local(ada, play.small(), ("Ada", "Mum"))
    new_matches.play_computer(ada, play.small())
    rooms.open_room(ada, play.small(listed=True))
    services.block(ada, play.guest())
    tokens.issue(ada)

    removal.delete_user(ada)

    assert set(Match.objects.values_list("code", flat=True)) == {finished, live, invitation}
    assert load(finished).names == ("Bo", "Former player")
    assert list(load(finished).round.position.lines) == play.SEAT_0_WINS
    assert (load(live).match.winner, load(invitation).match.status) == (1, Status.CANCELLED)
    assert [(row.user, row.won) for _rank, row in Leaderboard().page(1)[1]] == [(bo, 2)]
    assert not Token.objects.exists()
    client = as_user(bo)
    for path in ("/history/", "/players/Bo/", f"/m/{finished}/", f"/m/{finished}/replay/"):
        page = client.get(path).text
        assert ("Former player" in page, "Ada" in page) == (True, False)
    assert client.get("/players/Ada/").status_code == 404
    assert play.account("ada").seats.count() == 0
