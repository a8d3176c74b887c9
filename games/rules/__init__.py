"""The game as immutable values. Standard library only."""

from games.rules.board import Board, Start
from games.rules.errors import IllegalLine, LineTaken, OffBoard
from games.rules.position import Position

__all__ = ["Board", "IllegalLine", "LineTaken", "OffBoard", "Position", "Start"]
