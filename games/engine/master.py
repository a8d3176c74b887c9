"""The strongest level."""

from random import Random

from games.engine.analysis import evaluate
from games.engine.answers import Answer
from games.rules import Board


def master_answer(board: Board, drawn: int, milliseconds: float, rng: Random) -> Answer:
    return evaluate(board, drawn, milliseconds)
