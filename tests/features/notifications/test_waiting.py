import pytest

from games.rules.match import DAY_SECONDS
from games.services import rooms
from tests.support import play

pytestmark = pytest.mark.django_db


def test_the_count_is_of_people_waiting_and_next_goes_to_the_most_urgent(client, ada, bo):
    week, day = (play.start(ada, bo, turn_seconds=days * DAY_SECONDS) for days in (7, 1))
    theirs = play.start(bo, ada, turn_seconds=DAY_SECONDS)
    play.finished(ada, bo)
    rooms.play_computer(ada, play.small())
    rooms.play_local(ada, play.small())
    client.force_login(ada)
    assert client.get("/waiting/").json() == {"waiting": [day, week]}
    assert "Your turn (2)" in client.get("/history/").text
    assert "Next match (2)" in client.get(f"/m/{theirs}/").text
    assert "Next match (1)" in client.get(f"/m/{day}/").text
    assert client.get("/waiting/next/").url == f"/m/{day}/"
    assert client.get(f"/waiting/next/?not={day}").url == f"/m/{week}/"
    for code in (week, day):
        play.draw(code, 0)
    assert client.get("/waiting/next/").url == "/"


def test_the_offline_page_says_nothing_of_who_is_signed_in(client, ada):
    client.force_login(ada)
    assert "Ada" not in client.get("/offline/").text
