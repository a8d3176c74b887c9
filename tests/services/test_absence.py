"""A rating grows less certain while its player is away."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import User
from games.queries import ratings
from games.rules.rating import PERIOD, Rating
from games.services.ratings import age_absent
from tests.support import play


def test_one_period_away_is_the_papers_sixth_step():
    rating = Rating(1500, 200, 0.06)
    assert rating.after_absence(PERIOD - timedelta(seconds=1)) == rating
    assert rating.after_absence(PERIOD).deviation == pytest.approx(200.2714, abs=1e-4)
    assert rating.after_absence(10_000 * PERIOD).deviation == Rating().deviation


def test_provisional_players_stand_below_established_ones_and_the_absent_join_them(db):
    steady, absent, lucky = (
        play.account(name, rating=rating, deviation=deviation, rated_opponents=3)
        for name, rating, deviation in [("Ada", 1600, 60), ("Bo", 1700, 90), ("Cy", 1900, 200)]
    )
    play.finished(absent, steady, rated=True)

    def order():
        ranked = ratings.table(False, 1)[1]
        assert [ratings.rank_of(user) for _rank, user in ranked] == [1, 2, 3]
        return [user for _rank, user in ranked]

    assert order() == [absent, steady, lucky]
    due = User.objects.get(pk=absent.pk).provisional_at
    age_absent(due - timedelta(seconds=1))
    assert order() == [absent, steady, lucky]
    age_absent(due)
    assert order() == [steady, lucky, absent]


def test_a_match_after_a_long_absence_moves_a_rating_further(db):
    long_ago = timezone.now() - 100 * PERIOD
    winners = [
        play.account(n, deviation=60, rated_at=at) for n, at in [("A", None), ("B", long_ago)]
    ]
    for winner in winners:
        play.finished(winner, play.account(f"{winner.name}2", deviation=60), rated=True)
        winner.refresh_from_db()
    assert winners[0].rating < winners[1].rating
