import re

import pytest
from django.test import Client

from games.models import Match, User
from games.services import endings, rooms
from tests.support import play
from tests.support.processes import ROOT
from tests.support.reading import inside, words

pytestmark = pytest.mark.django_db


def test_public_is_never_remembered_and_a_public_room_says_so(client):
    public = client.post("/play/", {"mode": "private", "listed": "on"}, follow=True)
    assert "This room is public" in public.text
    assert not client.get("/").context["form"]["listed"].value()
    assert "is public" not in client.post("/play/", {"mode": "private"}, follow=True).text


def test_rated_is_shown_neither_to_nor_for_a_guest(client, ada, bo):
    room = f"/m/{rooms.open_room(ada, play.small(rated=True)).match.code}/"
    guests_room = f"/m/{rooms.open_room(play.guest(), play.small(rated=True)).match.code}/"
    client.force_login(play.guest())
    quick = client.post("/play/", {"mode": "quick"}).url
    for path in ("/", "/players/Ada/", room, quick):
        assert "Rated" not in client.get(path).text, path
    client.force_login(bo)
    shown = ["Rated" in client.get(path).text for path in ("/", "/players/Ada/", room, guests_room)]
    assert shown == [True, True, True, False]


def test_a_replay_shows_the_rating_that_its_own_match_gave(client, ada, bo):
    code = play.finished(ada, bo, rated=True)
    earned = round(User.objects.get(pk=ada.pk).rating)
    User.objects.filter(pk=ada.pk).update(rating=2222)
    for path in (f"/m/{code}/", f"/m/{code}/replay/"):
        page = client.get(path).text
        assert (f"{earned} (+{earned - 1500})" in page, "2222" in page) == (True, False)


def test_a_deleted_opponent_can_be_neither_played_again_nor_blocked(client, ada, bo):
    code = play.finished(ada, bo, listed=True)
    client.force_login(ada)

    def offers():
        return [it in client.get(f"/m/{code}/").text for it in ('id="rematch"', "/block/")]

    assert offers() == [True, True]
    bo.delete()
    assert offers() == [False, False]


def test_the_end_of_a_round_gives_its_score_once(client, ada, bo):
    code = play.start(ada, bo)
    play.draw(code, *play.SEAT_0_WINS)
    client.force_login(bo)
    assert client.get(f"/m/{code}/").text.partition('id="menu-rows"')[0].count("3–1") == 1


def test_quick_match_says_when_nobody_else_is_here(client, ada, bo):
    waiting = client.post("/play/", {"mode": "quick"}).url
    assert "Nobody else is here" in client.get(waiting).text
    play.start(ada, bo)
    assert "2 other people" in client.get(f"{waiting}company/").text


def test_a_hosts_refused_name_is_explained(client, ada):
    room = client.post("/play/", {"mode": "private"}).url
    answer = client.post(f"{room}name/", {"name": "Ada"}, headers={"HX-Request": "true"})
    assert "errorlist" in answer.text
    assert "Ada invites" not in Client().get(room).text


@pytest.mark.parametrize("line", ["", "24", "-1", "x"])
def test_a_first_line_off_the_board_starts_nothing(client, line):
    assert client.post("/play/first/", {"line": line}).status_code == 422
    assert (Match.objects.count(), User.objects.count()) == (0, 0)


def test_the_leaderboard_offers_bots_only_once_one_has_played(client, ada):
    assert "Bots" not in client.get("/leaderboard/").text
    play.finished(play.account("Tin", is_bot=True), ada)
    page = client.get("/leaderboard/?period=week").text
    assert ("table=bots" in page, "?period=week&amp;opponents=people" in page) == (True, True)


def test_signing_in_from_the_header_keeps_the_whole_address(client):
    assert (
        "login/?next=/leaderboard/%3Fperiod%3Dweek" in client.get("/leaderboard/?period=week").text
    )


def test_a_replay_says_that_the_leader_resigned_between_rounds(client, ada, bo):
    code = play.start(ada, bo)
    play.draw(code, *play.SEAT_0_WINS)
    endings.resign_match(code, ada.pk)
    assert "Bo wins the match by resignation" in client.get(f"/m/{code}/replay/").text


def test_closed_sign_up_says_that_it_is_closed(client, settings):
    settings.SIGNUP_OPEN = False
    for page in (client.get("/accounts/signup/"), client.post("/accounts/signup/")):
        assert (page.status_code, words(inside(page, "h1", ""))) == (403, "Sign-up is closed")


def test_only_the_pages_for_programmers_show_a_command():
    command = re.compile(r"curl |docker |manage\.py|make run|--host|doublecross [a-z]")
    showing = [
        path for path in ROOT.glob("templates/**/*.html") if command.search(path.read_text())
    ]
    assert sorted(path.name for path in showing) == ["api_docs.html", "tokens.html"]
