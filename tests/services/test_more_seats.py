import pytest

from games.models import Seat, Standing
from games.queries.state import load
from games.runtime import refusals
from games.services import assistance, endings, lines, new_matches, rooms
from tests.support import play


@pytest.fixture
def cy(db):
    return play.account("Cy")


def points(user, opponents):
    return Standing.objects.get(user=user, opponents=opponents, period="all").points


def test_a_match_begins_when_every_seat_is_taken_and_is_never_rated(ada, bo, cy):
    code = rooms.open_room(ada, play.small(seat_count=3, rated=True)).match.code
    assert rooms.join(code, bo).match.status == "waiting"
    state = rooms.join(code, cy)
    assert (state.match.status, state.names, state.match.rated) == (
        "playing",
        ("Ada", "Bo", "Cy"),
        False,
    )
    with pytest.raises(refusals.MatchFull):
        rooms.join(code, play.guest())


def test_a_guest_who_leaves_the_room_frees_only_their_seat(ada, bo, cy):
    code = rooms.open_room(ada, play.small(seat_count=3)).match.code
    rooms.join(code, bo)
    assert endings.cancel(code, bo.pk).names == ("Ada", "", "")
    rooms.join(code, cy)
    assert endings.cancel(code, ada.pk).match.status == "cancelled"


def test_most_boxes_wins_the_point_against_people(ada, bo, cy):
    state = play.draw(play.table(ada, bo, cy), *play.SEAT_1_WINS)
    assert (state.round.movers, state.round.boxes) == ("012012012000", (4, 0, 0))
    assert (state.match.winner, state.points, points(ada, "people")) == (0, (1, 0, 0), 1)


def test_the_host_gives_empty_seats_to_the_computer(ada, bo):
    code = rooms.open_room(ada, play.small(seat_count=4)).match.code
    rooms.join(code, bo)
    with pytest.raises(refusals.Forbidden):
        rooms.fill_with_computers(code, bo.pk)
    with pytest.raises(refusals.Malformed):
        rooms.fill_with_computers(code, ada.pk, "master")
    state = rooms.fill_with_computers(code, ada.pk, "club")
    assert (state.match.mode, state.names) == ("private", ("Ada", "Bo", "Inky", "Quill"))


def test_alone_with_computers_counts_against_the_computer(ada):
    code = rooms.open_room(ada, play.small(seat_count=3, rounds_to_win=1)).match.code
    rooms.fill_with_computers(code, ada.pk)
    with pytest.raises(refusals.Refusal, match="not_possible"):
        assistance.mark_assisted(code, ada.pk, own_turn=True)
    assert play.draw(code, *play.SEAT_1_WINS).match.winner == 0
    assert points(ada, "computer") == 1


def test_whoever_resigns_is_skipped_from_then_on_and_the_last_one_left_wins(ada, bo, cy):
    code = play.table(ada, bo, cy, rounds_to_win=2)
    play.draw(code, 0, 1)
    assert endings.resign_match(code, cy.pk).round.turn == 0
    with pytest.raises(refusals.NotYourTurn):
        lines.draw(code, cy.pk, 1, 2, 4)
    assert "2" not in play.draw(code, *play.SEAT_1_WINS[2:]).round.movers
    assert endings.next_round(code, ada.pk).round.position.out == [2]
    state = endings.resign_match(code, bo.pk)
    assert [seat.outcome for seat in state.taken] == ["won", "lost", "lost"]


def test_whoever_resigns_a_round_plays_the_next(ada, bo, cy):
    code = play.table(ada, bo, cy, rounds_to_win=2)
    play.draw(code, 0, 1)
    deadline = load(code).deadline
    assert endings.resign_round(code, ada.pk).deadline == deadline
    assert endings.resign_round(code, bo.pk).points == (0, 0, 1)
    round_ = endings.next_round(code, ada.pk).round
    assert (round_.position.out, round_.turn) == ([], 1)


def test_three_timeouts_let_the_others_claim_a_player_out(ada, bo, cy):
    code = play.table(ada, bo, cy)
    play.draw(code, 0, 1)
    Seat.objects.filter(user=cy).update(timeouts=3)
    state = endings.claim(code, bo.pk)
    assert (state.match.status, state.seat(2).left, state.round.turn) == ("playing", "claimed", 0)
    with pytest.raises(refusals.NotClaimable):
        endings.claim(code, bo.pk)


def test_the_match_ends_when_only_computers_are_left(ada):
    code = play.table(ada, computers=["club", "club"])
    play.draw(code, 0, 1)
    state = endings.resign_match(code, ada.pk)
    assert (state.match.status, state.match.winner, state.seat(0).outcome) == (
        "finished",
        None,
        "lost",
    )


def test_a_rematch_waits_for_the_same_people_and_moves_the_start(ada, bo, cy):
    code = play.table(ada, bo, cy, computers=["club"])
    play.draw(code, *play.SEAT_1_WINS)
    again = rooms.rematch(code, bo).match.code
    with pytest.raises(refusals.MatchFull):
        rooms.join(again, play.guest())
    assert rooms.rematch(code, cy).match.status == "waiting"
    state = rooms.rematch(code, ada)
    assert (state.names, state.round.turn) == (("Ada", "Bo", "Cy", "Club"), 1)


def test_on_one_device_nobody_draws_for_the_computer_and_undo_skips_its_lines(ada):
    state = new_matches.play_local(ada, play.small(seat_count=3), ["Kim"], computers=["club"])
    code = state.match.code
    assert state.names == ("Kim", "Orange", "Club")
    play.draw(code, 0, 1)
    with pytest.raises(refusals.NotYourTurn):
        lines.draw(code, ada.pk, 1, 2, 4)
    play.draw(code, 4)
    round_ = assistance.take_back(code, ada.pk).round
    assert (round_.drawn, round_.turn, round_.assisted) == ("0", 1, False)
