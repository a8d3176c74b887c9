"""An engine's answers where the truth is known."""

import json
from pathlib import Path

from benchmarks.engine.player import Player
from games.rules import Board

SOLVED = Path(__file__).parents[2] / "tests" / "data" / "solved.jsonl"
PUBLISHED = {(1, 1): -1, (1, 2): 0, (2, 2): 2, (2, 3): -2, (2, 4): 2, (3, 3): -3}
MILLISECONDS = 5000


def known_answers(engine: str) -> str:
    cases = [json.loads(line) for line in SOLVED.read_text().splitlines()]
    best_lines = exact_values = published = 0
    with Player(engine) as player:
        for case in cases:
            answer = player.ask(Board(case["rows"], case["cols"]), case["lines"], MILLISECONDS)
            best = max(case["values"].values())
            best_lines += case["values"][str(answer.line)] == best
            exact_values += answer.exact and answer.value == best
        for sides, value in PUBLISHED.items():
            answer = player.ask(Board(*sides), [], MILLISECONDS)
            published += answer.exact and answer.value == value
    return (
        f"{engine}: of {len(cases)} solved positions, a best line in {best_lines} and the exact "
        f"value in {exact_values}; {published} of {len(PUBLISHED)} published empty boards"
    )
