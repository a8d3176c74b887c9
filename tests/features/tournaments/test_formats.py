"""The pure rules: seeded simulations of every format, and cases worked out beforehand."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from games.features.tournaments.formats import FORMATS
from games.features.tournaments.formats.story import Meeting, Story, ranks

swiss, knockout, round_robin = (FORMATS[key] for key in ("swiss", "knockout", "round_robin"))


def simulate(key, size, asked=0, cycles=1, leaving=0.0):
    """Random results, double losses and leavers. Checks what holds in every format."""
    rng, story = Random(f"{key} {size} {leaving}"), Story(tuple(range(size)), absent=set())
    rounds = FORMATS[key].round_count(size, asked, cycles)
    while story.round < rounds and (pairs := FORMATS[key].pairs(story)):
        seated = [player for pair in pairs for player in pair if player is not None]
        assert len(seated) == len(set(seated))
        if key == "swiss":
            assert set(seated) == set(story.seeds) - story.absent
        played = []
        for first, second in pairs:
            here = [it for it in (first, second) if it is not None and it not in story.absent]
            both_lose = second is not None and rng.random() < leaving
            winner = rng.choice(here) if here and not both_lose else None
            played.append(Meeting(story.round + 1, first, second, winner, (rng.randrange(9), 4)))
        leavers = {player for player in story.seeds if rng.random() < leaving}
        story = replace(story, meetings=(*story.meetings, *played), absent=story.absent | leavers)
        assert story.round <= rounds
    assert min(ranks(FORMATS[key].merits(story)).values()) == 1
    return story, rounds


def meetings_of(story):
    return Counter(frozenset(it[1:3]) for it in story.meetings if it.second is not None)


def byes_of(story):
    return Counter(meeting.first for meeting in story.meetings if meeting.second is None)


@pytest.mark.parametrize("leaving", [0, 0.06])
def test_swiss_repeats_nothing_and_balances_starts(leaving):
    for size in [*range(2, 65), 199, 200]:
        story, rounds = simulate("swiss", size, asked=6, leaving=leaving)
        assert set(meetings_of(story).values()) == {1}
        assert set(byes_of(story).values()) <= {1}
        assert max(map(abs, story.extra_starts.values())) <= 2
        assert story.round == rounds or size - len(story.absent) < 12


@pytest.mark.parametrize("size", [8, 32, 128])
def test_swiss_pairs_equal_scores_while_they_are_even(size):
    story, _rounds = simulate("swiss", size, asked=2)
    first_round = replace(story, meetings=story.meetings[: size // 2])
    second_round = story.meetings[size // 2 :]
    assert all(first_round.scores[it.first] == first_round.scores[it.second] for it in second_round)


def test_swiss_opens_with_top_half_against_bottom_half_and_the_last_seed_resting():
    assert swiss.pairs(Story((0, 1, 2, 3, 4))) == [(0, 2), (3, 1), (4, None)]


def test_a_three_round_swiss_does_not_pair_for_ever():
    assert simulate("swiss", 16, asked=3)[0].round == 3
    assert simulate("swiss", 2, asked=3)[0].round == 1
    assert simulate("swiss", 3, asked=9)[0].round == 3


def test_swiss_keeps_a_blocked_pair_apart_unless_nothing_else_is_left():
    assert (0, 2) not in swiss.pairs(Story((0, 1, 2, 3), barred={frozenset((0, 2))}))
    assert swiss.pairs(Story((0, 1), barred={frozenset((0, 1))})) == [(0, 1)]


def test_swiss_ranks_by_score_then_buchholz_then_boxes():
    played = [
        (1, 0, 2, 0, (3, 1)),
        (1, 1, 3, 1, (4, 0)),
        (2, 0, 1, 0, (3, 1)),
        (2, 2, 3, 2, (3, 1)),
    ]
    story = Story((0, 1, 2, 3), tuple(Meeting(*row) for row in played))
    assert swiss.merits(story) == {0: (2, 2, 6), 1: (1, 2, 5), 2: (1, 2, 4), 3: (0, 2, 1)}


def test_a_bye_or_a_walkover_counts_the_players_own_score_in_buchholz():
    meetings = (
        Meeting(1, 0, 1, 0),
        Meeting(1, 2, None, 2),
        Meeting(2, 2, 0, 2, is_walkover=True),
        Meeting(2, 1, None, 1),
        Meeting(3, 1, 2, 2),
    )
    merits = swiss.merits(Story((0, 1, 2), meetings))
    assert merits == {0: (1, 1 + 1, 0), 1: (1, 1 + 1 + 3, 0), 2: (3, 3 + 3 + 1, 0)}


@pytest.mark.parametrize("leaving", [0, 0.15])
def test_no_loser_stays_in_the_bracket(leaving):
    for size in range(2, 65):
        story, rounds = simulate("knockout", size, leaving=leaving)
        out = set()
        for meeting in story.meetings:
            players = {meeting.first, meeting.second} - {None}
            assert out.isdisjoint(players)
            out |= players - {min(players) if meeting.winner is None else meeting.winner}
        assert (len(out), story.round) == (size - 1, rounds)
        assert sorted(byes_of(story)) == list(range(2**rounds - size))
        places = ranks(knockout.merits(story))
        assert [player for player in places if places[player] == 1] == list({*story.seeds} - out)
        assert list(places.values())[:4] == [1, 2, 3, 3][:size]


@pytest.mark.parametrize("cycles", [1, 2])
def test_a_round_robin_has_every_meeting_with_starts_balanced(cycles):
    for size in range(2, round_robin.capacity + 1):
        story, _rounds = simulate("round_robin", size, cycles=cycles, leaving=0.05)
        everyone = map(frozenset, combinations(range(size), 2))
        assert meetings_of(story) == dict.fromkeys(everyone, cycles)
        assert byes_of(story) == (dict.fromkeys(range(size), cycles) if size % 2 else {})
        assert max(map(abs, story.extra_starts.values())) <= cycles % 2


def test_head_to_head_reads_both_meetings():
    """0 and 1 each win one of theirs, so it decides nothing, whichever came first."""
    wins = [(0, 1), (1, 0), (0, 3), (0, 3), (2, 0), (2, 0), (1, 2), (1, 2), (3, 1), (3, 1)]
    wins += [(2, 3), (2, 3)]
    story = Story((0, 1, 2, 3), tuple(Meeting(1, *pair, pair[0]) for pair in wins))
    merits = round_robin.merits(story)
    assert (merits[0], merits[1]) == ((3, 1, 7, 0), (3, 1, 11, 0))
    assert ranks(merits) == {2: 1, 1: 2, 0: 3, 3: 4}
