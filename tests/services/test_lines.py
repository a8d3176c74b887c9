import pytest

from games.models import Line
from games.queries.state import load
from games.runtime import events, refusals
from games.services import lines, new_matches, rooms
from tests.support import play


def test_every_line_is_stored_with_its_seat(ada, bo):
    play.draw(play.start(ada, bo), 0, 2, 6, 7, 1)
    stored = Line.objects.order_by("ply").values_list("ply", "number", "seat", "automatic")
    assert list(stored) == [
        (0, 0, 0, False),
        (1, 2, 1, False),
        (2, 6, 0, False),
        (3, 7, 1, False),
        (4, 1, 1, False),
    ]


def test_one_line_closing_two_boxes_scores_two_and_earns_one_extra_line(ada, bo):
    code = play.start(ada, bo)
    round_ = play.draw(code, 0, 1, 2, 3, 6, 8, 7).round
    assert (round_.boxes, round_.turn) == ((2, 0), 0)
    assert play.draw(code, 4).round.turn == 1


def test_a_box_on_offer_can_be_declined(ada, bo):
    round_ = play.draw(play.start(ada, bo), 0, 2, 6, 11).round
    assert (round_.boxes, round_.turn) == ((0, 0), 0)


@pytest.mark.parametrize(
    ("who", "move", "refusal"),
    [
        ("second", (1, 1, -1), refusals.OffTheBoard),
        ("second", (1, 1, 12), refusals.OffTheBoard),
        ("second", (1, 1, 0), refusals.LineIsTaken),
        ("second", (2, 1, 1), refusals.StalePly),
        ("first", (1, 0, 0), refusals.StalePly),
        ("first", (1, 1, 1), refusals.NotYourTurn),
        ("spectator", (1, 1, 1), refusals.NotYourSeat),
        ("nobody", (1, 1, 1), refusals.NotYourSeat),
    ],
)
def test_a_refused_move_changes_nothing(ada, bo, who, move, refusal):
    code = play.start(ada, bo)
    before = play.draw(code, 0)
    ids = {"first": ada.pk, "second": bo.pk, "spectator": play.guest().pk, "nobody": None}
    with pytest.raises(refusal):
        lines.draw(code, ids[who], *move)
    assert (load(code).match.version, Line.objects.count()) == (before.match.version, 1)


def test_nobody_draws_before_the_second_seat_is_taken_or_between_rounds(ada, bo):
    code = rooms.open_room(ada, play.small()).match.code
    with pytest.raises(refusals.NotPlaying):
        lines.draw(code, ada.pk, 1, 0, 0)
    rooms.join(code, bo)
    play.draw(code, *play.TIE)
    with pytest.raises(refusals.NotPlaying):
        lines.draw(code, ada.pk, 2, 0, 0)


def test_one_user_draws_for_both_seats_on_one_device(ada):
    code = new_matches.play_local(ada, play.small(), ("Kim", " Kai\n")).match.code
    state = play.draw(code, 0)
    assert (state.seat_of(ada.pk), state.names, state.marks) == (1, ("Kim", "Kai"), ("Ki", "Ka"))
    assert state.deadline is None


def test_a_line_is_announced_only_once_it_is_committed(
    ada, bo, monkeypatch, django_capture_on_commit_callbacks
):
    code, heard = play.start(ada, bo), []
    monkeypatch.setattr(
        events, "listeners", [lambda topic, event: heard.append(event["line"]["number"])]
    )
    with django_capture_on_commit_callbacks(execute=True):
        play.draw(code, 5)
        assert heard == []
    assert heard == [5]


@pytest.mark.parametrize(
    ("start", "free"), [("swedish", [2, 3, 7, 10]), ("icelandic", [0, 1, 2, 3, 7, 8, 10, 11])]
)
def test_a_starting_border_belongs_to_nobody_and_cannot_be_drawn(ada, bo, start, free):
    code = play.start(ada, bo, start=start)
    with pytest.raises(refusals.LineIsTaken):
        play.draw(code, 6)
    round_ = play.draw(code, *free).round
    assert (round_.is_over, round_.ply, sum(round_.boxes)) == (True, len(free), 4)


def test_a_refused_move_does_not_undo_those_that_share_its_commit(ada, bo):
    one, other = play.start(ada, bo), play.start(ada, bo)
    moves = [(one, ada.pk, 1, 0, 0), (one, ada.pk, 1, 0, 1), (other, ada.pk, 1, 0, 2)]
    errors = lines.draw_together([lines.Move(*move) for move in moves])
    assert [error and error.code for error in errors] == [None, "stale_ply", None]
    assert [load(code).round.position.lines for code in (one, other)] == [(0,), (2,)]


def test_the_one_statement_read_gives_what_the_orm_does(ada, bo):
    def columns(row):
        return [getattr(row, field.attname) for field in row._meta.concrete_fields]

    state = load(play.finished(ada, bo, rated=True)).with_users()
    for row in (state.match, state.round, *state.seats, state.seat(0).user):
        assert columns(row) == columns(type(row).objects.get(pk=row.pk))
