"""What a match says once a player has left it, or it is over."""

import re
from datetime import timedelta

import pytest
from django.db.models import F

from games.display.players import expected
from games.models import Match
from games.queries.results import placings, sitting_wins
from games.queries.state import load
from games.services import endings, new_matches, rooms
from tests.support import play
from tests.support.reading import inside, words

pytestmark = pytest.mark.usefixtures("audited")
RUN_OF_FIGURES = re.compile(r"\d+–\d+–\d+")


def places(code):
    state = load(code)
    found = placings(state, list(state.match.rounds.all()))
    return [(it.place, it.seat.number, it.boxes) for it in found]


def play_again(code, *users, lines=play.SEAT_0_WINS):
    (again,) = {rooms.rematch(code, user).match.code for user in users}
    return play.draw(again, *lines)


def test_the_end_gives_places_and_boxes_and_equals_share_one(ada, bo):
    assert places(play.finished(ada, bo)) == [(1, 0, 3), (2, 1, 1)]
    table = play.finished_table(ada, bo, play.guest(), play.guest())
    assert places(table) == [(1, 1, 4), (2, 0, 0), (2, 2, 0), (2, 3, 0)]


def test_a_leaver_is_placed_last_whatever_they_had_taken(ada, bo):
    code = play.table(ada, bo, play.guest())
    assert play.draw(code, 0, 2, 6, 7).round.boxes == (1, 0, 0)
    endings.resign_match(code, ada.pk)
    play.draw(code, 4, 5, 9, 11, 1, 8, 3, 10)
    assert places(code)[1:] == [(2, 2, 0), (3, 0, 1)]


def test_a_sitting_counts_each_persons_wins_though_they_swap_seats(ada, bo, as_user):
    first = play.finished(ada, bo)
    assert sitting_wins(load(first)) == []
    second = play_again(first, ada, bo)
    third = play_again(second.match.code, ada, bo, lines=play.SEAT_1_WINS)
    page = as_user(ada).get(third.match.get_absolute_url())
    assert words(inside(page, "p", 'id="sitting"')) == "Matches won so far: Ada 1 · Bo 2"
    assert sitting_wins(load(second.match.code)) == [1, 1]


def test_a_long_pause_begins_another_sitting(ada, bo):
    first = play.finished(ada, bo)
    code = play_again(first, ada, bo).match.code
    Match.objects.filter(code=code).update(created_at=F("created_at") + timedelta(hours=4))
    assert sitting_wins(load(code)) == []


def test_a_rematch_with_other_options_is_shown_before_it_is_accepted(ada, bo, as_user):
    code = play.finished(ada, bo)
    address = as_user(ada).post(f"/m/{code}/rematch/", {"rows": 3, "cols": 4}).url
    offer = words(inside(as_user(bo).get(f"/m/{code}/"), "p", 'id="offer"'))
    assert offer.startswith("Ada wants a rematch · 3×4 · one round")
    assert "Ada wants a rematch 3×4" in words(as_user(bo).get("/leaderboard/").text)
    for asked in ({"rows": 5}, {}):
        assert as_user(bo).post(f"/m/{code}/rematch/", asked).url == address
    assert Match.objects.get(rematch_of__code=code).status == "waiting"
    as_user(bo).post(f"{address}join/")
    again = Match.objects.get(rematch_of__code=code)
    assert (again.status, again.rows, again.cols, again.rounds_to_win) == ("playing", 3, 4, 1)


def test_a_rematchs_bad_option_is_explained_and_offers_nothing(ada, bo, as_user):
    page = as_user(ada).post(f"/m/{play.finished(ada, bo)}/rematch/", {"rows": 99})
    assert (page.status_code, Match.objects.count()) == (422, 1)
    assert "errorlist" in inside(page, "dialog", "data-opens-at-once")


def test_leaving_a_table_is_said_and_the_leaver_gets_no_next_round(ada, bo, as_user):
    code = play.table(ada, bo, play.guest(), play.guest(), rounds_to_win=3)
    play.draw(code, *play.SEAT_1_WINS[:4])
    endings.resign_match(code, bo.pk)
    play.draw(code, *play.SEAT_1_WINS[4:])
    stayer, leaver = (as_user(user).get(f"/m/{code}/").text for user in (ada, bo))
    assert "Bo has left the match" in stayer
    assert "You have left this match." in leaver
    assert ['id="next-round"' in page for page in (stayer, leaver)] == [True, False]
    assert as_user(bo).post(f"/m/{code}/next-round/").status_code == 403
    assert stayer.count('class="pips"') == 4


def test_no_page_writes_a_tables_result_as_a_run_of_figures(ada, bo, as_user):
    code = play.table(ada, bo, computers=["club", "club"], listed=True, rounds_to_win=2)
    paths = [f"/m/{code}/", f"/m/{code}/replay/", "/", "/history/", "/players/Bo/", "/watch/"]
    while not load(code).match.is_over:
        play.play_rounds(code, play.SEAT_1_WINS)
        assert [it for it in paths if RUN_OF_FIGURES.search(as_user(ada).get(it).text)] == []
    assert "2nd of 4" in as_user(ada).get("/history/").text


def test_computers_that_share_a_table_have_different_names_by_which_history_finds_them(ada, client):
    state = new_matches.play_computer(ada, play.small(seat_count=4), "club")
    assert state.names == ("Ada", "Nib", "Inky", "Quill")
    assert new_matches.play_computer(ada, play.small(), "club").names == ("Ada", "Club")
    client.force_login(ada)
    (entry,) = client.get("/history/?opponent=nib").context["entries"]
    assert entry.state.match == state.match


def test_a_tables_rematch_names_who_asked_and_shows_everyone_in_their_own_seat(ada, bo, as_user):
    cy, dee = play.account("Cy"), play.account("Dee")
    code = play.finished_table(ada, bo, cy, dee)
    again = rooms.rematch(code, cy).match.code
    rooms.join(again, ada)
    assert "Cy wants a rematch" in inside(as_user(bo).get(f"/m/{code}/"), "p", 'id="offer"')
    state = endings.cancel(again, ada.pk)
    assert [it.name for it in expected(load(state.match.code))] == ["Ada", "Bo", "Cy", "Dee"]


def test_a_computer_that_stands_in_begins_another_sitting_and_frees_the_table(ada, bo):
    code = play.finished_table(ada, bo, cy := play.guest())
    again = rooms.rematch(code, ada).match.code
    rooms.join(again, cy)
    rooms.fill_with_computers(again, ada.pk, "club")
    assert sitting_wins(play.draw(again, *play.SEAT_1_WINS)) == []
    assert rooms.rematch(code, bo).invited_ids == [ada.pk, cy.pk]
