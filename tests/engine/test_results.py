"""Playing for the win: proofs of the result, traps and chances."""

from random import Random

import pytest

from benchmarks.engine.openings import safe_opening
from games.engine import analysis
from games.engine.chains import find_chains
from games.engine.chances import sign
from games.engine.clock import Clock
from games.engine.offer import find_offer
from games.engine.play import choose
from games.engine.protocol import lead_after
from games.engine.stakes import Stakes
from games.engine.traps import best_swindle
from games.rules import Board, Position
from tests.engine.brute_force import line_values_by_brute_force, mask, played, scattered
from tests.engine.test_ladder import DILEMMA, TWO_ROWS

AMPLE = 60_000
SIX = Board(6, 6)


@pytest.mark.parametrize("position", [played, scattered])
def test_the_result_and_its_line_agree_with_brute_force(position, monkeypatch):
    # Positions this small would otherwise get a proof of the margin.
    monkeypatch.setattr("games.engine.winning.MOST_LINKS_PROVED_AT_ONCE", 0)
    board, rng, seen = Board(3, 4), Random(1), set()
    for _ in range(40):
        drawn = position(board, rng.randint(10, 15), rng)
        truth = line_values_by_brute_force(board, drawn)
        best = max(truth.values())
        for lead in range(-best - 3, -best + 4):
            found = analysis.solve_result(board, drawn, lead, AMPLE)
            assert found.outcome == sign(lead + best) == sign(lead + truth[found.line])
            seen.add(found.outcome)
    assert seen == {-1, 0, 1}


@pytest.mark.parametrize(("lead", "lower", "upper", "declines"), [(9, -8, 12, 0), (5, -12, 2, 1)])
@pytest.mark.parametrize("guess", [-8, 2])
def test_a_wrong_guess_never_spoils_a_proved_win(lead, lower, upper, declines, guess):
    stakes = Stakes(lead, find_offer(TWO_ROWS, DILEMMA))
    assert stakes.secured(lower, upper) == 1
    assert stakes.offer.declines(stakes.safe_guess(guess, lower, upper)) == declines


def test_in_larger_positions_the_result_agrees_with_the_margin():
    rng = Random(2)
    for _ in range(12):
        drawn, lead = mask(safe_opening(SIX, 35, rng)), rng.choice((-2, 0, 2))
        drawn |= 1 << rng.choice(SIX.undrawn(drawn))
        found = analysis.solve_result(SIX, drawn, lead, AMPLE)
        answer = analysis.evaluate(SIX, drawn, AMPLE, lead)
        truth = analysis.line_values(SIX, drawn, AMPLE)
        best = max(it.value for it in truth.values())
        assert found.outcome == sign(lead + best) == sign(lead + truth[found.line].value)
        assert (answer.value, answer.exact, answer.chance) == (best, True, found.chance)
        assert truth[answer.line].value == best


def test_no_result_is_claimed_for_an_empty_board():
    assert analysis.solve_result(SIX, 0, 0, 5) is None


@pytest.mark.parametrize("side", [5, 6, 12])
def test_an_unproved_chance_is_never_certain_and_follows_the_lead(side):
    behind, ahead = (analysis.chance(Board(side, side), 0, lead, 0) for lead in (-12, 12))
    assert 0 < behind < 0.5 < ahead < 1


def test_the_chance_on_a_full_board_is_its_result():
    assert [analysis.chance(SIX, SIX.full, lead, 0) for lead in (-2, 0, 2)] == [0, 0.5, 1]


def test_a_request_gives_the_score():
    board, rng = Board(3, 3), Random(1)
    lines = rng.sample(range(board.line_count), board.line_count)
    for ply in range(len(lines)):
        position = Position.after(board, lines[:ply])
        mine, theirs = (position.boxes[seat] for seat in (position.turn, 1 - position.turn))
        assert lead_after(board, lines[:ply]) == mine - theirs


def test_a_swindle_makes_more_replies_spoil_the_win():
    board, rng, changes = Board(3, 3), Random(1), []

    def spoiling(drawn, lead):
        values = line_values_by_brute_force(board, drawn)
        replies = [(0.25**it.boxes, values[it.line]) for it in find_chains(board, drawn)]
        return sum(odds for odds, value in replies if value <= lead) / sum(it[0] for it in replies)

    for _ in range(40):
        drawn = played(board, 15, rng)
        truth, chains = line_values_by_brute_force(board, drawn), find_chains(board, drawn)
        best = max(chains, key=lambda chain: truth[chain.line])
        lead = -truth[best.line] - 1
        chosen = best_swindle(board, drawn, chains, best, lead, Clock(AMPLE))
        if chosen != best and chosen.boxes == best.boxes == 0:
            shares = [spoiling(drawn | 1 << it.line, lead) for it in (best, chosen)]
            changes.append(shares[0] < shares[1])
    assert len(changes) >= 3
    assert all(changes)


def test_master_gives_up_margin_only_when_it_is_lost():
    rng, given_up = Random(3), set()
    for _ in range(25):
        drawn = mask(safe_opening(SIX, 38, rng))
        truth = analysis.line_values(SIX, drawn, AMPLE)
        best = max(it.value for it in truth.values())
        for outcome in (-1, 0, 1):
            answer = choose(SIX, drawn, "master", AMPLE, rng, lead=2 * outcome - best)
            assert (answer.value, answer.exact) == (best, True)
            if truth[answer.line].value < best:
                given_up.add(outcome)
    assert given_up == {-1}
