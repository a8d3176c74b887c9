import re
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from games.features.lobby import services
from games.features.lobby.queries import lobby
from games.models import Match, User
from games.queries.state import load
from games.services import guests, lines, new_matches, quick, rooms
from tests.support import play


def codes(viewer=None):
    return [[state.match.code for state in part] for part in lobby(viewer and viewer.pk)]


def test_only_public_rooms_and_matches_are_listed(ada, bo, as_user):
    room = rooms.open_room(ada, play.small(listed=True)).match.code
    live = play.start(ada, bo, listed=True)
    hidden = [
        new_matches.play_computer(ada, play.small(listed=True)).match.code,
        rooms.open_room(ada, play.small()).match.code,
        play.start(ada, bo),
        play.finished(ada, bo, listed=True),
        new_matches.play_local(ada, play.small(listed=True)).match.code,
        services.challenge(ada, bo, play.small(listed=True)).match.code,
        quick.seek(ada, play.small()).match.code,
    ]
    assert codes() == [[room], [live]]
    page = as_user().get("/watch/").text
    assert [code for code in [room, live, *hidden] if code in page] == [room, live]


@pytest.mark.parametrize("clock", [None, 30, 86_400])
def test_a_match_left_between_rounds_drops_out(ada, bo, clock):
    code = play.start(ada, bo, listed=True, turn_seconds=clock)
    play.draw(code, *play.TIE)
    assert codes() == [[], [code]]
    Match.objects.update(due_at=F("due_at") - timedelta(minutes=11))
    assert codes() == [[], []]


def test_a_block_hides_rooms_both_ways(ada, bo):
    own = {user: rooms.open_room(user, play.small(listed=True)).match.code for user in (ada, bo)}
    services.block(ada, bo)
    assert (codes(ada)[0], codes(bo)[0]) == ([own[ada]], [own[bo]])


def test_a_public_room_does_not_make_later_rooms_public(as_user):
    client = as_user()
    client.get("/watch/")
    assert not User.objects.exists()
    code = client.post("/watch/open/").url.split("/")[2]
    assert codes() == [[code], []]
    assert not client.get("/").context["form"]["listed"].value()


def test_names_stay_text_and_queries_stay_few(ada, as_user):
    counts = []
    for _ in range(2):
        guest = play.guest()
        guests.name_guest(guest, "<b>&\"'")
        rooms.open_room(guest, play.small(listed=True))
        play.start(guest, ada, listed=True)
        with CaptureQueriesContext(connection) as queries:
            part = as_user().get("/watch/", headers={"HX-Request": "true"}).text
        counts.append(len(queries))
    assert part.startswith('<div id="lobby"')
    assert "&lt;b&gt;&amp;&quot;&#x27;" in part
    assert "<b>&" not in part
    assert counts[0] == counts[1]


def test_finding_a_player_ignores_case_and_keeps_a_wrong_name(ada, as_user):
    assert as_user().get("/players/?name=+aDA").url == "/players/Ada/"
    page = as_user().get("/players/?name=Adda")
    assert (page.status_code, 'value="Adda"' in page.text) == (200, True)
    assert "No player has that name." in page.text


def test_a_match_that_the_clock_is_playing_for_someone_drops_out(ada, bo):
    code = play.start(ada, bo, listed=True, rows=4, cols=4)
    for shown in ([code], []):
        lines.time_out(code, load(code).deadline)
        play.draw(code, load(code).round.position.undrawn[0])
        assert codes() == [[], shown]


def test_an_empty_list_is_left_out(ada, as_user):
    def lists():
        return re.findall('<section id="(.+?)"', as_user().get("/watch/").text)

    assert lists() == []
    rooms.open_room(ada, play.small(listed=True))
    assert lists() == ["rooms"]
