"""Whether the chance to win is true: its forecasts against how rounds ended."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from statistics import fmean

QUARTERS, TENTHS = 4, 10


def calibration(rounds: int, milliseconds: int, seed: int) -> Iterator[str]:
    """Every ply of rounds between strong levels, as the mover sees it. A coin always says ½."""
    # Imported late, as the other benchmarks keep the engine out of this process.
    from games.engine.analysis import chance
    from games.engine.training.chances import BOARDS, strong_round

    rng = Random(seed)
    by_tenth: dict[int, list[tuple[float, float]]] = defaultdict(list)
    by_quarter: dict[int, list[tuple[float, float]]] = defaultdict(list)
    for number in range(rounds):
        board = BOARDS[number % len(BOARDS)]
        for ply, (drawn, lead, score) in enumerate(strong_round(board, rng)):
            forecast = chance(board, drawn, lead, milliseconds)
            by_tenth[min(int(TENTHS * forecast), TENTHS - 1)].append((forecast, score))
            by_quarter[QUARTERS * ply // board.line_count].append((forecast, score))
    for tenth, pairs in sorted(by_tenth.items()):
        said, scored = map(fmean, zip(*pairs, strict=True))
        yield (
            f"{10 * tenth}% to {10 * tenth + 10}%: {len(pairs)} positions, "
            f"forecast {said:.1%}, scored {scored:.1%} ({100 * (scored - said):+.1f} points)"
        )
    for quarter, pairs in sorted(by_quarter.items()):
        ours = fmean((forecast - score) ** 2 for forecast, score in pairs)
        coins = fmean((0.5 - score) ** 2 for _, score in pairs)
        yield f"quarter {quarter + 1}: Brier score {ours:.3f}; a coin's {coins:.3f}"
