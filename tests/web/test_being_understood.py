from datetime import UTC, datetime

import pytest

from games.models import Match
from games.queries import history
from games.services import guests, new_matches, removal
from tests.support import play


@pytest.mark.parametrize(
    ("typed", "found"),
    [("иван", 0), ("ÉLO", 1), ("ømer", 2), ("kim", 2), ("prac", 3), ("ada", None)],
)
def test_history_finds_an_opponent_in_any_case_and_script(ada, typed, found):
    codes = []
    for name in ("Иван", "Élodie"):
        guests.name_guest(guest := play.guest(), name)
        codes.append(play.start(ada, guest))
    codes.append(new_matches.play_local(ada, play.small(), ("Kim", "Ømer")).match.code)
    codes.append(new_matches.play_computer(ada, play.small()).match.code)
    listed = [seat.match.code for seat in history.filtered(ada, typed)]
    assert listed == ([] if found is None else [codes[found]])


def test_a_code_in_capitals_opens_its_match(ada, bo, client):
    code = play.start(ada, bo)
    shown = f"{code[:4]} {code[4:]}".upper()
    assert client.get(f"/m/{shown}/").url == f"/m/{code}/"
    assert client.get(f"/m/{shown}/replay/?ply=1").url == f"/m/{code}/replay/?ply=1"


@pytest.mark.parametrize(
    ("zone", "day"), [("America/Los_Angeles", "4 Mar"), ("UTC", "5 Mar"), ("../x", "5 Mar")]
)
def test_dates_are_in_the_viewers_zone(ada, bo, as_user, zone, day):
    play.start(ada, bo)
    Match.objects.update(created_at=datetime(2026, 3, 5, 3, tzinfo=UTC))
    browser = as_user(ada)
    browser.cookies["zone"] = zone
    assert f">{day} 2026<" in browser.get("/history/").text


def test_nothing_is_offered_against_a_deleted_player(ada, bo, as_user):
    code = play.finished(ada, bo, listed=True)
    assert 'id="rematch"' in as_user(ada).get(f"/m/{code}/").text
    removal.delete_user(bo)
    assert 'id="rematch"' not in as_user(ada).get(f"/m/{code}/").text
