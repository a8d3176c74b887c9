import pytest

from games.features.lobby import limits as lobby_limits
from games.features.lobby import services
from games.models import Block, Match, Status
from games.queries.people import invitations
from games.queries.state import load
from games.runtime import limits, refusals
from games.services import guests, new_matches, rooms
from tests.support import play

pytestmark = pytest.mark.usefixtures("audited")
HTMX = {"HX-Request": "true"}


def challenge(user, opponent, **options):
    return services.challenge(user, opponent, play.small(**options)).match.code


def test_a_challenge_shows_on_every_page_but_its_own_and_only_to_its_target(ada, bo, as_user):
    sent = as_user(bo).post("/players/ada/challenge/", {"rows": 3, "rated": "on"})
    client, match = as_user(ada), Match.objects.get()
    assert (sent.url, match.rows, match.rated, match.listed) == (f"/m/{match}/", 3, True, False)
    for path in ("/", "/history/", "/leaderboard/", "/players/Bo/", "/nowhere/"):
        assert "<bdi>Bo</bdi> challenges you" in client.get(path).text
    assert "challenges you" not in client.get(sent.url).text
    for other in (None, play.account("Cy")):
        for path in ("/challenges/", "/watch/", "/players/Ada/", "/players/Bo/"):
            assert match.code not in as_user(other).get(path).text


def test_only_the_target_can_accept_or_decline(ada, bo, as_user):
    code, stranger = challenge(bo, ada), as_user(play.account("Cy"))
    stranger.post(f"/m/{code}/join/")
    for client in (stranger, as_user()):
        assert client.post(f"/m/{code}/decline/").status_code == 403
        assert client.post(f"/m/{code}/block/").status_code == 403
    assert load(code).match.status == Status.WAITING
    as_user(ada).post(f"/m/{code}/join/")
    assert load(code).match.status == Status.PLAYING


def test_declining_answers_with_the_next_challenge(ada, bo, as_user):
    first, second = challenge(bo, ada), challenge(play.guest(), ada)
    banner = as_user(ada).post(f"/m/{first}/decline/", headers=HTMX, follow=True).text
    assert f'data-codes="{second}"' in banner
    assert load(first).match.status == Status.CANCELLED


def test_one_challenge_waits_for_each_opponent(ada, bo):
    code = challenge(bo, ada)
    assert challenge(bo, ada) == code
    larger = challenge(bo, ada, rows=5)
    assert [match.code for match in invitations(ada.pk)] == [larger]


def test_a_refused_challenge_keeps_its_options(ada, bo, as_user):
    assert as_user(ada).post("/players/Ada/challenge/").status_code == 422
    assert as_user(bo).post("/players/Ada/challenge/", {"rows": 13}).status_code == 422
    assert as_user(bo).post("/players/Nobody/challenge/").status_code == 404
    services.block(ada, bo)
    page = as_user(bo).post("/players/Ada/challenge/", {"rows": 9})
    assert (page.status_code, page.context["form"]["rows"].value()) == (403, "9")
    assert "You cannot play this player." in page.text
    assert not Match.objects.exists()


def test_challenges_are_limited_and_a_refusal_keeps_the_earlier_one(ada, bo, monkeypatch):
    monkeypatch.setattr(lobby_limits, "CHALLENGES", limits.Limit("challenges", 1, 60))
    code = challenge(bo, ada)
    with pytest.raises(refusals.TooFast):
        challenge(bo, ada, rows=3)
    assert load(code).match.status == Status.WAITING


def test_a_block_withdraws_invitations_both_ways_until_it_is_lifted(ada, bo, as_user):
    codes = [challenge(ada, bo), challenge(bo, ada)]
    codes.append(rooms.rematch(play.finished(ada, bo), bo).match.code)
    client = as_user(ada)
    assert "You have blocked" in client.post("/players/Bo/block/", follow=True).text
    assert "You have blocked" not in as_user(bo).get("/players/Ada/").text
    assert {load(code).match.status for code in codes} == {Status.CANCELLED}
    as_user(bo).post(f"/accounts/blocks/{ada.pk}/lift/")
    for pair in ((ada, bo), (bo, ada)):
        with pytest.raises(refusals.Forbidden):
            challenge(*pair)
    client.post(f"/accounts/blocks/{bo.pk}/lift/")
    assert load(challenge(bo, ada)).match.invited == ada


def test_a_guest_is_blocked_from_a_match_and_stays_so_after_signing_in(ada, bo, as_user):
    guest = play.guest()
    page = as_user(ada).post(f"/m/{challenge(guest, ada)}/block/", follow=True)
    assert f"Unblock {guest.name}" in page.text
    guests.adopt_guest(guest, bo)
    assert list(Block.objects.values_list("blocker", "blocked")) == [(ada.pk, bo.pk)]


def test_there_must_be_someone_else_to_block(ada, as_user):
    code = new_matches.play_computer(ada, play.small()).match.code
    assert as_user(ada).post(f"/m/{code}/block/").status_code == 409
    assert as_user(ada).post("/players/Ada/block/").status_code == 422


@pytest.mark.parametrize("path", ["blocks/{}/lift/", "tokens/{}/revoke/"])
def test_an_absurd_id_is_not_found(ada, as_user, path):
    assert as_user(ada).post(f"/accounts/{path.format('9' * 19)}").status_code == 404
