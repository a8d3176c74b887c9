from itertools import islice
from random import Random

import numpy as np
import pytest

from games.engine.kernel.graph import FIRST_LINK_MOVE
from games.engine.training.fit import first_weights, fit, measure, new_learner, slopes_at
from games.engine.training.samples import SAMPLE, label_by_proof, label_by_tree
from games.engine.training.walks import walk
from games.engine.workspace import WEIGHTS, new_space, worktree


@pytest.fixture(scope="module")
def proved():
    space, samples = new_space(np.load(WEIGHTS)), np.zeros(400, SAMPLE)
    found = walk(lambda sample: label_by_proof(space, sample), range(14, 22), 1, Random(7))
    for index, sample in enumerate(islice(found, len(samples))):
        samples[index] = sample
    return samples


def test_the_shipped_network_mostly_ranks_a_best_move_first(proved):
    untrained = measure(first_weights(np.random.default_rng(1)), proved)
    shipped = measure(np.load(WEIGHTS), proved)
    assert shipped["best_first"] > 0.65 > untrained["best_first"]
    assert shipped["value_loss"] < untrained["value_loss"] / 2


def test_the_tree_search_finds_best_moves_and_early_sacrifices(proved):
    space, judged = new_space(np.load(WEIGHTS)), proved.copy()
    found, sacrifices = [], []
    for truth, sample in zip(proved, judged, strict=True):
        label_by_tree(space, worktree(), sample, 500)
        found.append(truth["merits"][sample["merits"][: sample["count"]].argmax()] == 1)
        moves = truth["moves"][: truth["count"]]
        is_safe = np.array(
            [
                move >= FIRST_LINK_MOVE and truth["graph"]["links"].flat[move] & 255 == 0
                for move in moves
            ]
        )
        if is_safe.any() and truth["merits"][: len(moves)][is_safe].max() < 1:
            sacrifices.append(found[-1])
    assert np.mean(found) > 0.85
    assert len(sacrifices) > 20
    assert np.mean(sacrifices) > 0.7


def test_the_gradient_matches_finite_differences(proved):
    rng, batch = np.random.default_rng(1), proved[:64]
    weights = np.load(WEIGHTS)
    slopes = slopes_at(new_learner(), weights, batch)

    def loss(at):
        losses = measure(at, batch)
        return losses["policy_loss"] + losses["value_loss"]

    for rows in np.array_split(np.arange(len(weights)), 40):
        step = np.zeros_like(weights)
        step[rows] = slopes[rows] * rng.random(slopes[rows].shape)
        step *= 0.003 / np.linalg.norm(step)
        change = (loss(weights + step) - loss(weights - step)) / 2
        assert change == pytest.approx((slopes * step).sum(), rel=0.1)


def test_fitting_lowers_the_loss(proved):
    rng = np.random.default_rng(1)
    before = first_weights(rng)
    after = fit(before, proved, 250, rng)
    for loss in ("policy_loss", "value_loss"):
        assert measure(after, proved)[loss] < 0.7 * measure(before, proved)[loss]
