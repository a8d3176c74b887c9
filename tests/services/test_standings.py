from datetime import UTC, datetime

import pytest

from games.models.standing import periods
from games.queries.leaderboard import Leaderboard
from games.services import assistance, endings, new_matches
from tests.support import play


def totals(user, **filters):
    row = Leaderboard(**filters).standing_of(user)
    return row and (row.points, row.won, row.played, row.boxes)


def test_points_wins_matches_and_boxes_are_summed(ada, bo):
    code = play.start(ada, bo, rounds_to_win=2)
    play.play_rounds(code, play.SEAT_0_WINS, play.TIE, play.SEAT_1_WINS, play.SEAT_0_WINS)
    assert (totals(ada), totals(bo)) == ((2, 1, 1, 8), (1, 0, 1, 8))
    assert totals(ada, period="week") == totals(ada, period="month") == totals(ada)


def test_people_and_the_computer_are_counted_apart(ada, bo):
    play.finished(ada, bo)
    play.play_rounds(
        new_matches.play_computer(ada, play.small()).match.code, *[play.SEAT_0_WINS] * 2
    )
    assert [totals(ada, opponents=who)[0] for who in ("all", "people", "computer")] == [3, 1, 2]


def test_one_device_gives_nothing(ada):
    play.draw(
        new_matches.play_local(ada, play.small(rounds_to_win=1)).match.code, *play.SEAT_0_WINS
    )
    assert totals(ada) is None


def test_an_assisted_round_wins_its_match_point_but_no_leaderboard_point(ada):
    code = new_matches.play_computer(ada, play.small()).match.code
    assistance.mark_assisted(code, ada.pk)
    assert (play.draw(code, *play.SEAT_0_WINS).points, totals(ada)) == ((1, 0), None)
    play.play_rounds(code, play.SEAT_0_WINS)
    assert totals(ada)[0] == 1


@pytest.mark.parametrize(("lines", "expected"), [(9, None), (10, (1, 0, 0, 0))])
def test_a_resigned_round_counts_once_each_has_drawn_five_lines(ada, bo, lines, expected):
    code = play.start(ada, bo, rows=6, cols=6)
    play.draw(code, *range(lines))
    endings.resign_round(code, bo.pk)
    assert totals(ada) == expected


def test_weeks_start_on_monday_and_span_the_new_year():
    sunday, monday = datetime(2027, 1, 3, 23, 59, tzinfo=UTC), datetime(2027, 1, 4, tzinfo=UTC)
    assert periods(sunday) == {"all": "all", "month": "2027-01", "week": "2026-W53"}
    assert periods(monday)["week"] == "2027-W01"
