"""Playing the same people again, finding others, and seeing who is here."""

import re
from functools import partial

import pytest

from games.features.lobby import people, services
from games.models import Call, Match, User
from games.queries.state import load
from games.runtime import events, refusals
from games.services import endings, guests, new_matches, quick, removal, rooms
from games.services.options import Options
from tests.support import play
from tests.support.presence import note
from tests.support.reading import inside, words

pytestmark = pytest.mark.usefixtures("audited")


def last_played(user):
    return [company.users for company in people.last_played(user)]


def call_on(client, path="/history/"):
    return words(inside(client.get(path), "aside", 'id="banner"'))


def found(client, typed):
    page = client.get("/players/", {"name": typed}, headers={"HX-Request": "true"}).text
    return re.findall("<bdi>(.*?)</bdi>", page)


def test_each_person_and_table_is_offered_once_with_the_latest_first(ada, bo):
    guest = play.guest()
    for other in (bo, guest, bo):
        play.finished(ada, other)
    new_matches.play_computer(ada, play.small())
    rooms.open_room(ada, play.small())
    play.finished_table(ada, bo, guest)
    assert last_played(ada) == [(bo, guest), (bo,), (guest,)]


def test_nobody_is_offered_who_cannot_be_played(ada, bo):
    gone, banned, guest = play.account("Gone"), play.account("Banned"), play.guest()
    for other in (bo, gone, banned):
        play.finished(ada, other)
    play.finished(ada, guest)
    services.block(bo, ada)
    removal.delete_user(gone)
    removal.set_banned(banned, True)
    services.set_refuses_guests(ada, True)
    assert (last_played(ada), last_played(guest)) == ([(guest,)], [])


def test_refusing_guests_leaves_a_rematch_to_one_already_played_until_they_are_blocked(ada):
    guest = play.guest()
    first, second = (play.finished(ada, guest) for _ in range(2))
    services.set_refuses_guests(ada, True)
    assert rooms.rematch(first, guest).match.invited == ada
    services.block(ada, guest)
    with pytest.raises(refusals.Forbidden):
        rooms.rematch(second, guest)


def test_one_press_challenges_a_guest_on_the_same_terms_and_a_second_does_no_more(ada, as_user):
    code = play.finished(ada, guest := play.guest(), turn_seconds=60)
    home = as_user(ada).get("/").text
    assert f'formaction="/m/{code}/again/"' in home
    assert f"Won against {guest.name}, 3–1" in home
    (address,) = {as_user(ada).post(f"/m/{code}/again/").url for _press in range(2)}
    challenge = Match.objects.get(status="waiting")
    assert Options.of(challenge) == Options.of(load(code).match)
    assert call_on(as_user(guest)).startswith("Ada challenges you 2×2")
    assert as_user(guest).post(f"/m/{code}/again/").url == address
    as_user(guest).post(f"{address}join/")
    assert load(challenge.code).match.status == "playing"


def test_a_declined_challenger_is_told_until_they_put_it_away(ada, bo, as_user):
    code = services.challenge(ada, bo, play.small()).match.code
    as_user(bo).post(f"/m/{code}/decline/")
    assert (call_on(as_user(ada)), call_on(as_user(bo))) == ("Bo declined", "")
    as_user(ada).post(f"/m/{code}/decline/")
    assert call_on(as_user(ada)) == ""


def test_a_declined_rematch_is_not_called_a_challenge(ada, bo, as_user):
    again = rooms.rematch(play.finished(ada, bo), ada).match
    endings.cancel(again.code, bo.pk)
    assert call_on(as_user(ada)) == "Bo declined"


def test_one_press_calls_the_same_four_who_keep_their_seats(ada, bo, as_user):
    users = [ada, bo, play.guest(), play.guest()]
    code = play.finished_table(*users)
    address = as_user(bo).post(f"/m/{code}/again/").url
    as_user(play.guest()).post(f"{address}join/")
    for user in (users[3], ada, users[2]):
        assert call_on(as_user(user)).startswith("Bo wants a rematch")
        as_user(user).post(f"{address}join/")
        assert "rematch" not in call_on(as_user(user))
    state = load(address.split("/")[2])
    assert (state.match.status, state.people) == ("playing", users)
    assert not Call.objects.exists()


def test_a_table_waits_on_after_one_no_and_closes_after_the_last(ada, bo, as_user):
    code = play.finished_table(ada, bo, cy := play.guest())
    again = rooms.rematch(code, ada).match
    endings.cancel(again.code, bo.pk)
    assert call_on(as_user(bo)) == ""
    assert "Bo Declined" in words(as_user(ada).get(again.get_absolute_url()).text)
    assert endings.cancel(again.code, cy.pk).match.status == "cancelled"
    assert call_on(as_user(ada)) == "The others declined"


def test_a_call_follows_a_guest_into_an_account_and_ends_with_a_deleted_one(ada, bo, as_user):
    guest, leaver = play.guest(), play.account("Leaver")
    again = rooms.rematch(play.finished_table(ada, guest, leaver), ada).match
    guests.adopt_guest(guest, bo)
    removal.delete_user(leaver)
    assert call_on(as_user(bo)).startswith("Ada wants a rematch")
    assert rooms.join(again.code, bo).seat_of(bo.pk) == 1
    assert rooms.fill_with_computers(again.code, ada.pk, "club").match.status == "playing"


def test_find_takes_any_part_of_a_name_and_knows_only_the_guests_that_you_met(ada, as_user):
    for name in ("Tibor", "Boris", "Émile"):
        play.account(name)
    met, stranger = play.guest(), play.guest()
    for guest, name in ((met, "Deborah"), (stranger, "Borg")):
        User.objects.filter(pk=guest.pk).update(display_name=name)
    play.finished(ada, met)
    expected = {"bor": ["Deborah", "Boris", "Tibor"], " éMI": ["Émile"], "%": [], "_": [], "\0": []}
    assert {typed: found(as_user(ada), typed) for typed in expected} == expected
    assert found(as_user(), "bor") == ["Boris", "Tibor"]


@pytest.mark.parametrize("path", ["/", "/leaderboard/", "/players/Bo/", "/players/?name=b"])
def test_a_player_is_shown_as_online_unless_they_hide_it(ada, bo, as_user, path):
    def is_shown():
        return 'aria-label="online"' in as_user(ada).get(path).text

    play.finished(bo, ada)
    assert not is_shown()
    note(events.online_topic(bo.pk), bo.pk)
    assert is_shown()
    as_user(bo).post("/accounts/online/")
    assert not is_shown()
    as_user(bo).post("/accounts/online/", {"online": "on"})
    assert is_shown()


def test_a_guest_who_hides_stays_hidden_in_their_account(ada, as_user):
    as_user(guest := play.guest()).post("/accounts/online/")
    guests.adopt_guest(User.objects.get(pk=guest.pk), ada)
    assert User.objects.get(pk=ada.pk).hides_online


def test_one_press_opens_an_offer_that_waits_and_replaces_none(ada, bo):
    earlier = load(play.finished(ada, bo))
    slow = services.challenge(ada, bo, play.small(rows=8, turn_seconds=86_400)).match
    assert [services.call_again(user, earlier).match for user in (ada, bo)] == [slow, slow]


def test_one_press_after_a_quick_match_is_not_rated(ada, bo):
    code = [quick.seek(user, play.small(rounds_to_win=1)) for user in (ada, bo)][-1].match.code
    assert play.draw(code, *play.SEAT_0_WINS).match.rated
    assert not services.call_again(ada, load(code)).match.rated


def test_a_second_press_finds_a_challenge_that_was_accepted_meanwhile(ada, bo, as_user):
    press = partial(as_user(ada).post, f"/m/{play.finished(ada, bo)}/again/", {"once": "a"})
    address = press().url
    rooms.join(address.split("/")[2], bo)
    assert press().url == address


def test_a_called_guest_who_signs_in_as_the_host_does_not_call_herself(ada, bo):
    again = rooms.rematch(play.finished_table(ada, guest := play.guest(), bo), ada).match
    guests.adopt_guest(guest, ada)
    assert load(again.code).invited_ids == [bo.pk]
    assert endings.cancel(again.code, ada.pk).match.status == "cancelled"
