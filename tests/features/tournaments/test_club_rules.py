from collections import Counter
from random import Random

import pytest

from games.features.tournaments.formats.club import Field


def pairs(waited, met=(), playing=(), barred=()):
    meetings = Counter(map(frozenset, met))
    return Field(
        waited, playing, lambda *two: meetings[frozenset(two)], lambda *two: set(two) in barred
    ).pairs()


def test_of_an_odd_number_the_newest_waits():
    assert pairs({1: 2, 2: 30, 3: 9}) == [(2, 3)]


def test_a_repeat_is_put_off_while_a_fresh_opponent_is_playing_but_not_for_ever():
    assert pairs({1: 59, 2: 59}, [(1, 2)], playing=[3, 4]) == []
    assert pairs({1: 60, 2: 60}, [(1, 2)], playing=[3, 4]) == [(1, 2)]
    assert pairs({1: 119, 2: 119}, [(1, 2)] * 2, playing=[3, 4]) == []
    assert pairs({1: 500, 2: 1}, [(1, 2)], playing=[3, 4]) == []


def test_two_alone_play_again_at_once():
    assert pairs({1: 0, 2: 0}, [(1, 2)] * 3) == [(1, 2)]


def test_partners_are_swapped_rather_than_leave_two_waiting():
    assert pairs({1: 4, 2: 3, 3: 2, 4: 1}, [(3, 4)]) == [(1, 4), (2, 3)]


def test_a_barred_pair_never_meets_and_holds_nobody_up():
    assert pairs({1: 900, 2: 900}, barred=[{1, 2}]) == []
    assert pairs({1: 0, 3: 0}, [(1, 3)], playing=[2], barred=[{1, 2}, {2, 3}]) == [(1, 3)]


@pytest.mark.parametrize("size", [3, 5, 12, 31])
def test_over_an_hour_everyone_plays_about_equally_and_repeats_are_spread(size):
    rng, free_at, met = Random(size), dict.fromkeys(range(size), 0), []
    for now in range(0, 3600, 2):
        waited = {player: now - since for player, since in free_at.items() if since <= now}
        for pair in pairs(waited, met, free_at):
            met.append(pair)
            free_at |= dict.fromkeys(pair, now + rng.randrange(180, 360))
    played = Counter(player for pair in met for player in pair)
    assert len(played) == size
    assert min(played.values()) >= 0.6 * max(played.values())
    fair_share = max(played.values()) / (size - 1)
    assert max(Counter(map(frozenset, met)).values()) <= fair_share + 2
