import pytest

from games.display.wording import status_sentence
from games.features.lobby import services
from games.features.lobby.queries import lobby
from games.runtime import refusals
from games.services import bots, endings, guests, rooms
from tests.support import play
from tests.support.presence import at_board, leave_board

pytestmark = pytest.mark.usefixtures("audited")


def test_a_guest_on_another_page_is_told_that_their_match_began(bo, as_user):
    browser = as_user(host := play.guest())
    assert 'id="banner"' not in browser.get("/history/").text
    code = rooms.open_room(host, play.small()).match.code
    at_board(code, host.pk, away=True)
    assert 'id="banner"' in browser.get("/history/").text
    rooms.join(code, bo)
    assert "Your match has begun" in browser.get("/history/").text
    at_board(code, host.pk)
    assert "Your match has begun" not in browser.get("/history/").text


def test_so_is_a_guest_who_has_signed_in_meanwhile(ada, bo, as_user):
    code = rooms.open_room(host := play.guest(), play.small(listed=True)).match.code
    leave_board(code, host.pk)
    guests.adopt_guest(host, ada)
    assert lobby(None)[0] == []
    assert rooms.join(code, bo).deadline is None
    assert "Your match has begun" in as_user(ada).get("/history/").text


def test_a_player_who_draws_with_no_page_is_not_waited_for(ada, bo):
    code = play.start(ada, bo, alternate=False)
    at_board(code, ada.pk)
    leave_board(code, ada.pk)
    play.draw(code, *play.SEAT_0_WINS)
    assert endings.next_round(code, bo.pk).match.due_for == "clock"


def test_the_lobby_leaves_out_a_room_whose_host_has_gone(ada):
    code = rooms.open_room(ada, play.small(listed=True)).match.code
    for away, offered in ((True, 0), (False, 1)):
        at_board(code, ada.pk, away)
        assert len(lobby(None)[0]) == offered


def test_a_declined_challenge_says_so(ada, bo):
    code = services.challenge(ada, bo, play.small()).match.code
    assert status_sentence(endings.cancel(code, bo.pk), 0) == "Bo declined"


def test_an_account_can_refuse_guests(ada, bo, as_user):
    as_user(ada).post("/accounts/challenges/", {"refuses_guests": "on"})
    ada.refresh_from_db()
    with pytest.raises(refusals.Forbidden):
        services.challenge(play.guest(), ada, play.small())
    assert services.challenge(bo, ada, play.small()).match.invited == ada


@pytest.mark.parametrize(
    ("asked", "ability"),
    [({"start": "quick"}, "quick_start"), ({"clock": {"seconds": 60}}, "game_clock")],
)
def test_a_bot_is_offered_only_what_it_has_said_it_plays(ada, bo, api, asked, ability):
    bots.become_bot(bo)
    assert api(ada, "POST challenges", opponent="Bo", **asked).status_code == 409
    api(bo, "POST account/plays", plays=[ability])
    assert api(ada, "POST challenges", opponent="Bo", **asked).status_code == 200
    assert api(ada, "POST challenges", opponent="Bo", seats=3).status_code == 422
