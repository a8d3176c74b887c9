import pytest

from games.rules.match import DAY_SECONDS
from games.services import new_matches
from tests.support import play

pytestmark = pytest.mark.django_db


def test_the_count_is_of_people_waiting_and_next_goes_to_the_most_urgent(client, ada, bo):
    week, day = (play.start(ada, bo, turn_seconds=days * DAY_SECONDS) for days in (7, 1))
    theirs = play.start(bo, ada, turn_seconds=DAY_SECONDS)
    play.finished(ada, bo)
    new_matches.play_computer(ada, play.small())
    new_matches.play_local(ada, play.small())
    client.force_login(ada)
    assert client.get("/waiting/").json()["waiting"] == [day, week]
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


def test_a_page_that_counts_goes_on_listening_after_the_last_match(as_user, ada):
    assert 'data-follows=""' in as_user(ada).get("/history/").text
    assert as_user(ada).get("/waiting/").json()["follows"]
