import csv
import io
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.features.lobby import services
from games.features.tournaments.formats.club import Club
from games.features.tournaments.models import Entrant, Pairing, Tournament
from games.features.tournaments.services import director, entrants, hosting
from games.features.tournaments.standings import games_of, standings
from games.models import Match, Presence, Status, User
from games.queries.state import load
from games.runtime import limits, refusals
from games.services import bots, guests, removal
from tests.features.tournaments.steps import club_night
from tests.support import play, presence

HTMX = {"HX-Request": "true"}


@pytest.fixture
def tournament(ada, audited):
    return club_night(ada, "Year 7")


def enter(tournament, *names):
    return [entrants.join(tournament, play.guest(), name) for name in names]


def begin(tournament):
    director.start(tournament, tournament.host_id, play.small(), 30)
    tournament.refresh_from_db()


def pair(tournament, *players):
    """These players ask for the page. Returns the codes of the new matches."""
    before = len(games_of(tournament))
    for entrant in players:
        entrants.keep_waiting(tournament, Entrant.objects.get(pk=entrant.pk))
    director.advance(tournament.pk)
    return [game.code for game in games_of(tournament)[before:]]


def table(tournament):
    lines = standings(tournament, games_of(tournament))
    return [(line.rank, str(line.entrant), line.won, line.lost, line.boxes) for line in lines]


def test_nobody_is_paired_before_the_start_after_the_end_or_while_away(tournament):
    players = enter(tournament, "A", "B", "C")
    assert (pair(tournament, *players), director.due(timezone.now())) == ([], [])
    Presence.objects.update(until=timezone.now())
    begin(tournament)
    assert director.due(timezone.now()) == []
    assert pair(tournament, players[0]) == []
    entrants.keep_waiting(tournament, players[2])
    assert director.due(timezone.now()) == [tournament.pk]
    (code,) = pair(tournament)
    assert load(code).names == ("A", "C")
    play.draw(code, play.SEAT_0_WINS[0])
    hosting.end(tournament, tournament.host_id)
    play.draw(code, *play.SEAT_0_WINS[1:])
    assert pair(tournament, *players) == []
    assert table(tournament) == [(1, "A", 1, 0, 3), (2, "C", 0, 1, 1), (3, "B", 0, 0, 0)]


def test_ending_the_tournament_cancels_a_board_that_nobody_has_drawn_on(tournament, as_user):
    players = enter(tournament, "A", "B")
    begin(tournament)
    (code,) = pair(tournament, *players)
    hosting.end(tournament, tournament.host_id)
    assert load(code).match.status == Status.CANCELLED
    assert as_user(players[0].user).get(f"/club/{tournament.code}/?waiting").status_code == 200
    assert table(tournament) == [(1, "A", 0, 0, 0), (1, "B", 0, 0, 0)]


def test_the_odd_one_out_and_a_latecomer_play_next(tournament):
    first, second, odd = enter(tournament, "A", "B", "C")
    begin(tournament)
    (code,) = pair(tournament, first, second, odd)
    assert pair(tournament, first, second, odd) == []
    play.draw(code, *play.SEAT_1_WINS)
    matches = [
        load(code).names for code in pair(tournament, first, second, odd, *enter(tournament, "D"))
    ]
    assert {frozenset(names) & {"A", "B"} for names in matches} == {*map(frozenset, "AB")}
    assert {first for first, _second in matches} >= {"B"}  # who went second before now starts


def test_equal_results_share_a_rank(tournament):
    players = enter(tournament, *"ABCD")
    begin(tournament)
    for code in pair(tournament, *players):
        play.draw(code, *play.SEAT_0_WINS)
    assert [row[0] for row in table(tournament)] == [1, 1, 3, 3]


def test_a_leaver_resigns_and_may_come_back(tournament):
    stayer, leaver = enter(tournament, "A", "B")
    begin(tournament)
    (code,) = pair(tournament, stayer, leaver)
    play.draw(code, 0, 1)
    entrants.leave(leaver)
    assert load(code).match.winner == 0
    assert pair(tournament, stayer, leaver) == []
    entrants.join(tournament, leaver.user, "Another name")
    assert load(*pair(tournament, stayer, leaver)).names == ("B", "A")


def test_a_removed_player_is_out_for_good_and_wins_against_them_stand(tournament, as_user):
    stayer, rude = enter(tournament, "A", "Rude")
    begin(tournament)
    play.draw(*pair(tournament, stayer, rude), 0, 1)
    as_user(tournament.host).post(f"/club/{tournament.code}/players/{rude.pk}/remove/")
    assert table(tournament) == [(1, "A", 1, 0, 0)]
    client = as_user(rude.user)
    client.post(f"/club/{tournament.code}/leave/")
    assert client.post(f"/club/{tournament.code}/join/", {"name": "Back"}).status_code == 403
    assert "removed you" in client.get(f"/club/{tournament.code}/").text


def test_renaming_changes_the_boards_but_not_the_account(tournament, bo, as_user):
    players = [*enter(tournament, "A"), entrants.join(tournament, bo, "Rude")]
    begin(tournament)
    (code,) = pair(tournament, *players)
    host, path = as_user(tournament.host), f"/club/{tournament.code}/players/{players[1].pk}/"
    refused = host.post(path, {"name": "a"})
    assert (refused.status_code, 'value="a"' in refused.text) == (422, True)
    host.post(path, {"name": "<b>&\"'"})
    assert load(code).names == ("A", "<b>&\"'")
    assert User.objects.get(pk=bo.pk).name == "Bo"
    for page in (path, f"/club/{tournament.code}/", f"/club/{tournament.code}/host/"):
        assert "<bdi>&lt;b&gt;&amp;&quot;&#x27;</bdi>" in host.get(page).text


@pytest.mark.parametrize("name", ["", " \u202e ", "x" * 31, "SAM"])
def test_a_bad_or_taken_name_is_explained_and_kept(tournament, as_user, name):
    enter(tournament, "Sam")
    page = as_user().post(f"/club/{tournament.code}/join/", {"name": name})
    assert (page.status_code, page.context["name"]) == (422, name)
    assert 'id="name-error"' in page.text
    assert tournament.entrants.count() == 1


def test_bots_the_surplus_and_the_too_late_cannot_join(tournament, bo, monkeypatch):
    bots.become_bot(bo)
    with pytest.raises(refusals.Forbidden):
        entrants.join(tournament, bo, "Bot")
    monkeypatch.setattr(Club, "capacity", 1)
    with pytest.raises(refusals.Refusal) as full:
        enter(tournament, "A", "B")
    hosting.end(tournament, tournament.host_id)
    with pytest.raises(refusals.Refusal) as over:
        enter(tournament, "C")
    assert ("full" in full.value.detail, "over" in over.value.detail) == (True, True)


def test_a_block_holds_at_a_club_night(tournament):
    one, other = enter(tournament, "A", "B")
    services.block(one.user, other.user)
    begin(tournament)
    assert pair(tournament, one, other) == []


def test_only_the_host_runs_the_tournament(tournament, as_user):
    (entrant,) = enter(tournament, "A")
    root, own = f"/club/{tournament.code}/", f"players/{entrant.pk}/"
    for client in (as_user(), as_user(entrant.user)):
        for path in ("host/", "results.csv", own):
            assert client.get(root + path).status_code == 403
        for path in ("start/", "end/", own, own + "remove/"):
            assert client.post(root + path, {"name": "X"}).status_code == 403
    elsewhere = club_night(entrant.user)
    assert as_user(entrant.user).post(f"/club/{elsewhere.code}/{own}remove/").status_code == 404


def test_starting_takes_the_hosts_choices_once(tournament, as_user):
    host, path = as_user(tournament.host), f"/club/{tournament.code}/start/"
    for bad in ({"turn_seconds": "none"}, {"minutes": 0}, {"rows": 13}):
        assert host.post(path, bad).status_code == 422
    host.post(path, {"rows": 3, "cols": 4, "turn_seconds": 10, "minutes": 15})
    host.post(path, {"rows": 9})
    match = load(*pair(tournament, *enter(tournament, "A", "B"))).match
    assert (match.rows, match.cols, match.turn_seconds, match.listed) == (3, 4, 10, False)
    assert (match.rounds_to_win, match.rated, match.mode) == (1, False, "club")
    assert "15 minutes left" in host.get(f"/club/{tournament.code}/host/").text


def test_pages_send_a_player_to_their_board_and_back(tournament, as_user):
    players = enter(tournament, "A", "B")
    begin(tournament)
    (code,) = pair(tournament, *players)
    client, path = as_user(players[0].user), f"/club/{tournament.code}/"
    assert client.get(f"{path}?waiting").url == f"/m/{code}/"
    assert "Resign and sit out" in client.get(path).text
    play.draw(code, *play.SEAT_0_WINS)
    assert (
        client.get(f"/m/{code}/club/", headers=HTMX)["HX-Redirect"]
        == f"{tournament.get_absolute_url()}?waiting"
    )
    assert as_user().get(f"/m/{code}/club/").status_code == 403
    hosting.end(tournament, tournament.host_id)
    Match.objects.update(ended_at=timezone.now() - timedelta(seconds=61))
    assert client.get(f"/m/{code}/club/", headers=HTMX).status_code == 204


def test_names_stay_text_in_the_spreadsheet(tournament, as_user):
    names = ["=1+1", "+1", "-1", "@SUM(A1)", "＝1", "x;=1+1", 'a,"b"', "明", "Jo-Ann"]
    enter(tournament, *names)
    file = as_user(tournament.host).get(f"/club/{tournament.code}/results.csv").content
    assert file.startswith(b"\xef\xbb\xbf")
    header, *rows = csv.reader(io.StringIO(file.decode("utf-8-sig")))
    assert header == ["Rank", "Player", "Won", "Lost", "Played", "Boxes"]
    assert [row[1] for row in rows] == [f"'{name}" for name in names[:5]] + ["x;'=1+1", *names[6:]]


def test_codes_are_forgiving_to_type_and_slow_to_guess(tournament, as_user, monkeypatch):
    typed = f" {tournament.code[:4]}-{tournament.code[4:]} ".upper()
    for text in (typed, f"http://example.org/club/{tournament.code}/"):
        assert as_user().get("/club/", {"code": text}).url == tournament.get_absolute_url()
    monkeypatch.setattr(limits, "UNKNOWN_CODES", limits.Limit("codes", 2, 60))
    statuses = [as_user().get("/club/22222222/").status_code for _ in range(3)]
    assert statuses == [404, 404, 429]
    assert as_user().get(f"/club/{tournament.code}/").status_code == 429
    for insider in (tournament.host, enter(tournament, "A")[0].user):
        assert as_user(insider).get(f"/club/{tournament.code}/").status_code == 200


def test_signing_in_mid_match_keeps_the_place(tournament, bo):
    players = enter(tournament, "A", "B")
    begin(tournament)
    (code,) = pair(tournament, *players)
    guests.adopt_guest(players[0].user, bo)
    play.draw(code, *play.SEAT_0_WINS)
    assert load(*pair(tournament, *players)).seat(1).user == bo


def test_deleted_players_and_hosts_leave_the_results_whole(tournament):
    players = enter(tournament, "Secret", "B")
    begin(tournament)
    (code,) = pair(tournament, *players)
    play.draw(code, *play.SEAT_0_WINS)
    removal.delete_user(players[0].user)
    removal.delete_user(tournament.host)
    assert load(code).names == ("Former player", "B")
    assert table(tournament) == [(1, "Former player", 1, 0, 3), (2, "B", 0, 1, 1)]
    assert Tournament.objects.get().is_over


def test_a_tournament_that_never_started_is_forgotten(tournament):
    begin(tournament)
    enter(club_night(tournament.host), "A")
    hosting.forget_unstarted(timezone.now() + timedelta(days=29))
    assert Tournament.objects.count() == 2
    hosting.forget_unstarted(timezone.now() + timedelta(days=31))
    assert list(Tournament.objects.all()) == [tournament]


@pytest.mark.django_db(transaction=True)
def test_referees_racing_give_each_player_one_match():
    tournament = club_night(play.guest())
    begin(tournament)
    for entrant in enter(tournament, *"ABCDEFGHIJ"):
        entrants.keep_waiting(tournament, entrant)

    def referee(_number):
        director.advance(tournament.pk)
        connection.close()

    with ThreadPoolExecutor(4) as threads:
        list(threads.map(referee, range(4)))
    seated = [pk for row in Pairing.objects.values_list("first", "second") for pk in row]
    assert (len(seated), len(set(seated))) == (10, 10)
    assert Match.objects.filter(status=Status.PLAYING).count() == 5


def test_sitting_out_before_a_line_is_drawn_is_still_a_loss(tournament):
    players = enter(tournament, "A", "B")
    begin(tournament)
    pair(tournament, *players)
    entrants.leave(players[0])
    assert table(tournament) == [(1, "B", 1, 0, 0), (2, "A", 0, 1, 0)]


def test_a_deleted_player_can_be_removed_until_the_results_are_final(tournament, as_user):
    gone, stayer = enter(tournament, "A", "B")
    begin(tournament)
    play.draw(*pair(tournament, gone, stayer), *play.SEAT_0_WINS)
    removal.delete_user(gone.user)
    host, root = as_user(tournament.host), tournament.get_absolute_url()
    assert host.post(f"{root}players/{gone.pk}/remove/").status_code == 302
    hosting.end(tournament, tournament.host_id)
    for path in (f"players/{stayer.pk}/remove/", f"players/{gone.pk}/back/"):
        assert host.post(root + path).status_code == 409
    assert table(tournament) == [(1, "B", 0, 1, 1)]


def test_the_screen_says_whether_time_or_the_host_ended_the_tournament(tournament, as_user):
    players = enter(tournament, "A", "B")
    begin(tournament)
    play.draw(*pair(tournament, *players), 0)
    hosting.end(tournament, tournament.host_id)
    assert "Ended by the host" in as_user(tournament.host).get(tournament.get_host_url()).text
    Tournament.objects.update(ended_early=False)
    assert "Time is up" in as_user(tournament.host).get(tournament.get_host_url()).text


def test_a_plan_that_has_gone_stale_seats_nobody_twice(tournament):
    begin(tournament)
    for entrant in enter(tournament, *"ABCD"):
        entrants.keep_waiting(tournament, entrant)
    stale = director.plan(tournament.pk)
    pair(tournament)
    assert stale
    for write in stale:
        write()
    assert Pairing.objects.count() == 2


def test_only_a_page_in_sight_is_paired(tournament):
    begin(tournament)
    one, other = enter(tournament, "A", "B")
    presence.note(tournament.topic, one.user_id)
    for attention in ("hidden", "silent"):
        presence.note(tournament.topic, other.user_id, attention)
        assert pair(tournament) == []
    presence.note(tournament.topic, other.user_id)
    assert load(*pair(tournament)).names == ("A", "B")


def test_leaving_between_a_pairing_and_its_board_costs_nobody_a_result(tournament):
    begin(tournament)
    for entrant in (players := enter(tournament, "A", "B")):
        entrants.keep_waiting(tournament, entrant)
    (store_pairing,) = director.plan(tournament.pk)
    store_pairing()
    entrants.leave(players[0])
    director.advance(tournament.pk)
    assert table(tournament) == [(1, "A", 0, 0, 0), (1, "B", 0, 0, 0)]
    assert not Pairing.objects.exists()


def test_whoever_went_between_a_pairing_and_its_board_is_not_seated(tournament, api):
    begin(tournament)
    for entrant in (players := enter(tournament, "A", "B")):
        presence.note(tournament.topic, entrant.user_id)
    (store_pairing,) = director.plan(tournament.pk)
    store_pairing()
    assert api(None, f"GET tournaments/{tournament.code}").json()["pairings"] == []
    presence.note(tournament.topic, players[0].user_id, "hidden", is_open=False)
    assert pair(tournament) == []


def test_a_player_in_a_match_gets_no_second_board(tournament):
    begin(tournament)
    one, other, third = enter(tournament, "A", "B", "C")
    pair(tournament, one, other)
    tournament.pairings.create(first=one, second=third)
    assert pair(tournament, one, third) == []


@pytest.mark.parametrize(("gone_for", "plays"), [(1, "AC"), (20, "BC")])
def test_a_reload_keeps_a_place_in_line_and_a_long_break_does_not(tournament, gone_for, plays):
    begin(tournament)
    first, *later = enter(tournament, "A", "C", "B")
    presence.note(tournament.topic, first.user_id)
    presence.note(tournament.topic, first.user_id, "hidden", is_open=False)
    now = timezone.now()
    Presence.objects.update(since=now - timedelta(minutes=1), seen_at=now - timedelta(0, gone_for))
    for entrant in (*later, first):
        presence.note(tournament.topic, entrant.user_id)
    assert sorted(load(*pair(tournament)).names) == list(plays)


def test_equals_are_listed_as_they_joined(tournament):
    User.objects.filter(pk=enter(tournament, "A", "B")[1].user_id).update(rating=1900)
    begin(tournament)
    assert [row[1] for row in table(tournament)] == ["A", "B"]


def test_whoever_was_banned_at_the_start_can_join_once_that_is_lifted(tournament, as_user):
    one, other = enter(tournament, "A", "B")
    removal.set_banned(other.user, True)
    begin(tournament)
    removal.set_banned(other.user, False)
    assert pair(tournament, one, other) == []
    assert f"{tournament.code}/join/" in as_user(other.user).get(tournament.get_absolute_url()).text
    entrants.join(tournament, other.user, "")
    assert (len(pair(tournament, one, other)), len(table(tournament))) == (1, 2)
