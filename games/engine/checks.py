"""Refusals shared by the engine's entry points."""

from games.rules import Board


def check_drawn(board: Board, drawn: int) -> None:
    if not 0 <= drawn <= board.full:
        raise ValueError("a drawn line is off the board")


def check_playable(board: Board, drawn: int) -> None:
    check_drawn(board, drawn)
    if drawn == board.full:
        raise ValueError("the board is full")
