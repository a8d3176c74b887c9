import csv
import io
import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.features.tournaments.models import Tournament
from games.features.tournaments.services import entrants
from games.queries.state import load
from tests.features.tournaments.steps import (
    club_night,
    host_one,
    in_play,
    play_out,
    play_round,
    referee,
    started,
)
from tests.support import play

HTMX = {"HX-Request": "true"}


def words(response):
    return " ".join(re.sub(r"<[^>]+>", " ", response.text).split())


def test_a_whole_tournament_through_the_api(ada, api):
    made = api(
        ada, "POST tournaments", title="Cup", format="swiss", rounds=1, rows=2, cols=2
    ).json()
    path, users = f"tournaments/{made['id']}", {name: play.guest() for name in "ABC"}
    assert (made["status"], made["round"], made["entrants"]) == ("waiting", 0, [])
    assert api(ada, f"POST {path}/start").status_code == 409
    for name, user in users.items():
        api(user, f"POST {path}/join", name=name)
    assert api(play.guest(), f"POST {path}/join", name="a").status_code == 422
    assert api(users["A"], f"POST {path}/start").status_code == 403
    begun = api(ada, f"POST {path}/start").json()
    assert api(ada, f"POST {path}/start").json() == begun
    code = begun["pairings"][0]["match"]
    assert begun["pairings"] == [
        {"round": 1, "players": ["A", "B"], "match": code, "winner": None},
        {"round": 1, "players": ["C"], "match": None, "winner": "C"},
    ]
    assert (begun["status"], load(code).match.rounds_to_win) == ("playing", 1)
    api(users["A"], f"POST {path}/leave")
    referee()
    over = api(None, f"GET {path}").json()
    assert (over["status"], over["pairings"][0]["winner"]) == ("finished", "B")
    assert over["entrants"][-1] == {"name": "A", "rank": 3, "score": 0}


@pytest.mark.parametrize(
    "bad",
    [
        {"format": "club"},
        {"rounds": 0},
        {"rounds": 10**30},
        {"cycles": 3},
        {"pause_seconds": -1},
        {"title": "x" * 61},
        {"rows": 13},
        {"seats": 3},
        {"starts_at": "2001-01-01T00:00:00Z"},
        {"starts_at": "9999-12-31T23:59:59-23:00"},
    ],
    ids=str,
)
def test_a_bad_plan_is_refused(ada, api, bad):
    assert api(ada, "POST tournaments", **{"format": "swiss"} | bad).status_code == 422
    assert not Tournament.objects.exists()


def test_the_form_keeps_what_was_typed_and_then_makes_the_tournament(as_user):
    client, tomorrow = as_user(), timezone.now() + timedelta(days=1)
    chosen = {"title": "Spring", "format": "round_robin", "cycles": 2, "turn_seconds": 86400}
    refused = client.post("/tournaments/new/", chosen | {"starts_at": "2001-01-01T10:00"})
    assert (refused.status_code, 'value="Spring"' in refused.text) == (422, True)
    made = client.post("/tournaments/new/", chosen | {"starts_at": f"{tomorrow:%Y-%m-%dT%H:%M}"})
    tournament = Tournament.objects.get()
    assert made.url == f"/tournaments/{tournament.code}/host/"
    assert (tournament.cycles, tournament.options.turn_seconds, tournament.due_at.day) == (
        2,
        86400,
        tomorrow.day,
    )


def test_only_public_ones_are_listed(ada, as_user):
    public, private = (host_one(ada, "swiss", "A", {"listed": it})[0] for it in (True, False))
    for path in ("/tournaments/", "/watch/"):
        page = as_user().get(path, follow=True).text
        assert (public.code in page, private.code in page) == (True, False)


def test_a_code_or_a_link_works_in_the_home_pages_box(ada, as_user):
    for tournament in (host_one(ada, "swiss", "")[0], club_night(ada)):
        path = tournament.get_absolute_url()
        for typed in (
            f"{tournament.code[:4]} {tournament.code[4:]}".upper(),
            f"https://example.org{path}",
        ):
            assert as_user().get("/join/", {"code": typed}).url == path


@pytest.mark.parametrize(
    ("format", "expected"),
    [("round_robin", "Your next opponent: C"), ("knockout", "Your next opponent: B or C")],
)
def test_a_player_sees_their_opponent_and_then_the_next(ada, as_user, format, expected):
    tournament, players = started(ada, format, "ABCD")
    client = as_user(players["A"].user)
    assert "Your opponent: D" in client.get(tournament.get_absolute_url()).text
    play.draw(in_play(tournament)["AD"], *play.SEAT_0_WINS)
    assert expected in client.get(tournament.get_absolute_url()).text


def test_a_finished_board_leads_to_the_next_even_if_it_is_already_open(ada, as_user):
    tournament, players = started(ada, "knockout", "ABCD")
    old, client = in_play(tournament)["AD"], as_user(players["A"].user)
    assert tournament.get_absolute_url() in client.get(f"/m/{old}/").text
    assert tournament.code not in as_user().get(f"/m/{old}/").text
    play_round(tournament)
    waiting = client.get(f"/m/{old}/club/", headers=HTMX)["HX-Redirect"]
    assert client.get(waiting).url == f"/m/{next(iter(in_play(tournament).values()))}/"
    assert "out of the bracket" in as_user(players["D"].user).get(waiting).text


@pytest.mark.parametrize(
    ("format", "chart", "last_column"),
    [
        ("swiss", "A 1 C 1 B", "Buchholz"),
        ("knockout", "Semi-finals A ✓ D B ✓ C Final A ✓ B", "Round reached"),
        ("round_robin", "1 A 1 B 1 C 1 D 2 B 0 A 1 C 1 D", "Sonneborn–Berger"),
    ],
)
def test_the_end_has_a_podium_a_chart_and_a_download(ada, as_user, format, chart, last_column):
    tournament, _entrants = started(ada, format, "ABCD", rounds=2)
    play_out(tournament)
    host, root = as_user(ada), tournament.get_absolute_url()
    for path in (root, f"{root}host/"):
        assert "A 1st B" in words(host.get(path))
    for path in (root, f"{root}host/", f"{root}table/"):
        assert chart in words(host.get(path))
    header, first, *_rest = csv.reader(io.StringIO(host.get(f"{root}results.csv").text))
    assert (header[-1], first[:2]) == (last_column, ["1", "A"])


def test_a_profile_shows_places_but_not_a_private_tournaments_title(ada, bo, as_user):
    tournament, _entrants = host_one(ada, "knockout", "Z")
    entrants.join(tournament, bo, "Bo")
    as_user(ada).post(f"{tournament.get_absolute_url()}start/")
    tournament.refresh_from_db()
    play_out(tournament)
    assert "Places won 1st Knock-out" in words(as_user().get("/players/Bo/"))
    assert "Places won 1st Cup" in words(as_user(bo).get("/players/Bo/"))
