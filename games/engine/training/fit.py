"""Gradient descent with Adam."""

import numpy as np

from games.engine.kernel import network as net
from games.engine.kernel.features import LINK_KINDS, MOVE_KINDS
from games.engine.kernel.vector import WIDTH
from games.engine.training.gradient import LEARNER, Learner, add_slopes
from games.engine.workspace import aligned_record

BATCH = 256
RATE = 0.004
WARM_UP_STEPS = 200
DECAY = 0.02
MOMENTUM, MEMORY = 0.9, 0.99

LAYER_STARTS = np.arange(net.LAYERS)[:, None] * net.LAYER_ROWS
MATRICES = [*(LAYER_STARTS + np.arange(0, net.GATES, WIDTH)).flat]
MATRICES += range(net.END_SUM, net.VALUE_OUT, WIDTH)
MATRIX_ROWS = np.array(MATRICES)[:, None] + np.arange(WIDTH)


def first_weights(rng: np.random.Generator) -> np.ndarray:
    weights = rng.normal(0, 0.3, (net.WEIGHT_ROWS, WIDTH))
    weights[MATRIX_ROWS] *= 2 / np.sqrt(WIDTH)
    weights[LAYER_STARTS + net.GATES + np.arange(LINK_KINDS)] *= 1.5
    weights[net.MOVE_GATES : net.MOVE_GATES + MOVE_KINDS] *= 0.5
    weights[net.READOUT : net.READOUT + WIDTH] *= 0.1
    weights[net.VALUE_OUT] *= 0.1
    return weights.astype(np.float32)


def new_learner() -> Learner:
    return aligned_record(LEARNER)


def slopes_at(learner: Learner, weights: np.ndarray, batch: np.ndarray) -> np.ndarray:
    learner["network"]["weights"] = weights
    learner["mirrored"][MATRIX_ROWS] = weights[MATRIX_ROWS].transpose(0, 2, 1)
    learner["slopes"] = 0
    add_slopes(learner, batch)
    return learner["slopes"] / len(batch)


def fit(
    weights: np.ndarray, samples: np.ndarray, steps: int, rng: np.random.Generator
) -> np.ndarray:
    learner, weights = new_learner(), weights.copy()
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(1, steps + 1):
        batch = samples.take(rng.integers(len(samples), size=BATCH))
        slopes = slopes_at(learner, weights, batch)
        # The tiny term keeps unused weights' averages from decaying into slow denormal numbers.
        mean += (1 - MOMENTUM) * (slopes + 1e-15 - mean)
        square += (1 - MEMORY) * (slopes**2 + 1e-15 - square)
        rate = RATE * min(step / WARM_UP_STEPS, 1 - step / steps)
        weights -= rate * (mean / (np.sqrt(square) + 1e-7) + DECAY * weights)
    return weights


def measure(weights: np.ndarray, samples: np.ndarray) -> dict[str, float]:
    """The mean losses, and the share of samples in which a best move is ranked first."""
    learner = new_learner()
    slopes_at(learner, weights, samples)
    totals = ("policy_loss", "value_loss", "best_first")
    return {name: float(learner[name]) / len(samples) for name in totals}
