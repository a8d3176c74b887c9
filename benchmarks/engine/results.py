"""How often the result is proved in time, beside the margin in the same positions."""

from random import Random

from benchmarks.engine.openings import safe_opening
from games.rules import Board


def results_proved(board: Board, undrawn: int, milliseconds: int, count: int, seed: int) -> str:
    """The table is emptied before each proof."""
    # Imported late, as the other benchmarks keep the engine out of this process.
    from games.engine.analysis import solve, solve_result
    from games.engine.workspace import workspace

    rng, results, margins = Random(seed), 0, 0
    for _ in range(count):
        drawn = sum(1 << line for line in safe_opening(board, board.line_count - undrawn, rng))
        workspace()["table"] = 0
        results += solve_result(board, drawn, 0, milliseconds) is not None
        workspace()["table"] = 0
        margins += solve(board, drawn, milliseconds) is not None
    return (
        f"{board.rows}×{board.cols}, {undrawn} undrawn, {milliseconds} ms: "
        f"the result proved in {results} of {count}, the margin in {margins}"
    )
