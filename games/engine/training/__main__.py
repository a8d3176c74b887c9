"""`python -m games.engine.training FILE` trains the network from nothing, or refines it."""

import argparse
from pathlib import Path
from time import process_time

import numpy as np

from games.engine.training.recipe import RECIPE, REFINEMENT, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.engine.training", description=__doc__)
    parser.add_argument("file", type=Path, help="rewritten after each generation")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--refine", type=Path, metavar="FILE", help="weights to go on from")
    options = parser.parse_args()
    if not options.file.parent.is_dir():
        parser.error(f"there is no folder {options.file.parent}")
    if options.refine and not options.refine.is_file():
        parser.error(f"there is no file {options.refine}")
    recipe, start = (REFINEMENT, np.load(options.refine)) if options.refine else (RECIPE, None)
    for number, weights in enumerate(train(recipe, options.seed, start), 1):
        with options.file.open("wb") as file:
            np.save(file, weights)
        print(f"generation {number} of {len(recipe)}: {process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
