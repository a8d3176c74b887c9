"""`python -m games.engine.training FILE` trains the network from nothing."""

import argparse
from pathlib import Path
from time import process_time

import numpy as np

from games.engine.training.recipe import RECIPE, train


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.engine.training", description=__doc__)
    parser.add_argument("file", type=Path, help="rewritten after each generation")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not options.file.parent.is_dir():
        parser.error(f"there is no folder {options.file.parent}")
    for number, weights in enumerate(train(RECIPE, options.seed), 1):
        with options.file.open("wb") as file:
            np.save(file, weights)
        print(f"generation {number} of {len(RECIPE)}: {process_time():.0f} s", flush=True)


if __name__ == "__main__":
    main()
