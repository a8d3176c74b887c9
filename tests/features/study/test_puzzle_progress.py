from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from games.coach import codes
from games.coach.puzzle_making import winning_lines
from games.coach.puzzles import Theme, all_puzzles, daily_puzzle
from games.features.study import puzzle_progress as progress
from games.features.study.models import PuzzleDay, PuzzleRating
from games.features.study.services.puzzles import record_try
from games.services import guests
from tests.support import play

pytestmark = pytest.mark.django_db

DAY, MONDAY = timedelta(days=1), date(2026, 3, 2)


def test_only_the_first_try_is_rated_and_it_moves_both_ratings(client, ada):
    puzzle = next(it for it in all_puzzles() if it.theme == Theme.SACRIFICE)
    path = f"/puzzles/{puzzle.number}/try/"
    client.force_login(ada)
    assert "Your puzzle rating" in client.post(path).json()["progress"]  # asks for the answer
    fallen = progress.solver_rating(ada.pk)
    assert fallen.value < progress.NEW_SOLVER.value
    assert PuzzleRating.objects.get().rating > progress.NEW_PUZZLE[puzzle.difficulty].value
    answer = client.post(path, {"lines": codes.encode(winning_lines(puzzle.position)[:1])}).json()
    assert (answer["state"], progress.solver_rating(ada.pk)) == ("solved", fallen)
    assert f"{fallen.value:.0f}" in client.get("/players/Ada/").text


def test_the_next_puzzle_follows_the_player_and_never_repeats(client, ada):
    client.force_login(ada)
    seen = []
    for _ in range(12):
        seen.append(all_puzzles()[int(client.get("/puzzles/next/").url.split("/")[2]) - 1])
        record_try(ada, seen[-1], True, MONDAY)
    assert (seen[0].difficulty, seen[-1].difficulty) == ("easy", "hard")
    assert len({it.number for it in seen}) == 12
    assert len({it.theme for it in seen}) > 1


def test_a_streak_lasts_through_the_next_day_and_follows_a_guest(ada):
    guest = play.guest()
    for user, day in ((ada, MONDAY), (guest, MONDAY + DAY), (guest, MONDAY + 2 * DAY)):
        record_try(user, daily_puzzle(day), True, day)
    thursday = MONDAY + 3 * DAY
    record_try(guest, daily_puzzle(thursday), False, thursday)
    record_try(guest, daily_puzzle(MONDAY), True, None)
    guests.adopt_guest(guest, ada)
    assert [progress.streak(ada.pk, MONDAY + days * DAY) for days in (2, 3, 4)] == [3, 3, 0]


def test_the_day_turns_at_the_players_own_midnight(client, ada, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 3, 2, tzinfo=UTC))
    client.force_login(ada)
    record_try(ada, daily_puzzle(MONDAY), True, MONDAY)
    for zone, day in (("America/Los_Angeles", MONDAY), ("Asia/Tokyo", MONDAY + DAY)):
        client.cookies["zone"] = zone
        assert client.get("/puzzles/daily/").url == f"/puzzles/{daily_puzzle(day).number}/"
        home = client.get("/").text
        assert ("Streak: 1 day" in home, "Today’s is solved" in home) == (True, day == MONDAY)


@pytest.mark.parametrize(
    ("opened", "zone", "counts_for"),
    [
        (datetime(2026, 3, 2, 23, 59, tzinfo=UTC), "UTC", MONDAY),
        (datetime(2026, 3, 3, 2, tzinfo=UTC), "America/Los_Angeles", MONDAY),
        (datetime(2026, 3, 2, 22, tzinfo=UTC), "Asia/Tokyo", MONDAY + DAY),
    ],
)
def test_a_daily_puzzle_counts_for_the_day_it_was_opened(
    client, monkeypatch, opened, zone, counts_for
):
    monkeypatch.setattr(timezone, "now", lambda: opened)
    puzzle = client.get("/puzzles/daily/", follow=True).context["puzzle"]
    client.cookies["zone"] = zone
    monkeypatch.setattr(timezone, "now", lambda: opened + timedelta(minutes=2))
    assert "Streak: 1 day" in solve(client, puzzle)
    assert PuzzleDay.objects.get().day == counts_for


def test_yesterdays_puzzle_opened_today_mends_no_streak(client, monkeypatch):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2026, 3, 3, 12, tzinfo=UTC))
    client.get("/puzzles/daily/", follow=True)
    client.get(f"/puzzles/{daily_puzzle(MONDAY).number}/")
    assert "Streak" not in solve(client, daily_puzzle(MONDAY))


def solve(client, puzzle):
    lines, position = [], puzzle.position
    while position.turn == puzzle.position.turn:
        lines.append(winning_lines(position)[0])
        position = position.draw(lines[-1])
    answer = client.post(f"/puzzles/{puzzle.number}/try/", {"lines": codes.encode(lines)}).json()
    assert answer["state"] == "solved"
    return answer["progress"]
