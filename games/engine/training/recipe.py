"""The generations that make the shipped weights. Each labels with the network before it."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import NamedTuple

import numpy as np

from games.engine.training.fit import first_weights, fit
from games.engine.training.samples import SAMPLE, label_by_proof, label_by_tree
from games.engine.training.walks import walk
from games.engine.workspace import new_space, worktree


class Lesson(NamedTuple):
    """`samples` positions with so many links, proved or else judged by a tree of `visits`."""

    samples: int
    links: range
    visits: int = 0


class Generation(NamedTuple):
    lessons: tuple[Lesson, ...]
    steps: int


RECIPE = (
    Generation((Lesson(150_000, range(7, 19)),), 10_000),
    Generation((Lesson(170_000, range(12, 22)), Lesson(80_000, range(20, 31), 250)), 30_000),
    Generation(
        (
            Lesson(100_000, range(14, 23)),
            Lesson(130_000, range(22, 37), 350),
            Lesson(30_000, range(34, 51), 200),
        ),
        90_000,
    ),
)
# This starts from the weights that `RECIPE` ends with, but leaves its rougher labels behind.
REFINEMENT = (
    Generation(
        (
            Lesson(110_000, range(12, 23)),
            Lesson(130_000, range(22, 41), 400),
            Lesson(20_000, range(38, 81), 120),
        ),
        50_000,
    ),
)


def train(
    recipe: tuple[Generation, ...], seed: int, start: np.ndarray | None = None
) -> Iterator[np.ndarray]:
    """The weights after each generation. Every generation also learns from the earlier lessons."""
    rng, numbers = Random(seed), np.random.default_rng(seed)
    weights = first_weights(numbers) if start is None else start
    samples = np.zeros(sum(lesson.samples for stage in recipe for lesson in stage.lessons), SAMPLE)
    count = 0
    for generation in recipe:
        space = new_space(weights)
        for lesson in generation.lessons:
            if lesson.visits:
                label = partial(label_by_tree, space, worktree(), visits=lesson.visits)
            else:
                label = partial(label_by_proof, space)
            walks = 1 if lesson.visits else 3
            for sample in islice(walk(label, lesson.links, walks, rng), lesson.samples):
                samples[count] = sample
                count += 1
        weights = fit(weights, samples[:count], generation.steps, numbers)
        yield weights
