"""What a player sees on a board: chains, loops and safe lines."""

from dataclasses import dataclass

from games.engine.chains import LONG
from games.rules import Board


@dataclass(frozen=True, slots=True)
class Run:
    """A chain or a loop: boxes that fall one after another once any of them is given away."""

    boxes: tuple[int, ...]
    is_loop: bool

    @property
    def is_long(self) -> bool:
        return len(self.boxes) >= LONG


def runs(board: Board, drawn: int) -> list[Run]:
    """Each run's boxes come in order along it."""
    lined_up = {box for box in range(board.box_count) if board.sides(drawn, box) in (2, 3)}
    neighbours = {
        box: [
            other
            for line in board.box_lines[box]
            if not drawn >> line & 1
            for other in board.line_boxes[line]
            if other != box and other in lined_up
        ]
        for box in sorted(lined_up)
    }
    found = []
    # Ends first, so that whatever is left over lies on a loop.
    for first in sorted(neighbours, key=lambda box: len(neighbours[box])):
        boxes, ahead = [], [first]
        while ahead := [box for box in ahead if box in lined_up]:
            boxes.append(ahead[0])
            lined_up.remove(ahead[0])
            ahead = neighbours[ahead[0]]
        if boxes:
            found.append(Run(tuple(boxes), len(neighbours[first]) == 2))
    return found


def run_opened_by(board: Board, drawn: int, line: int) -> Run | None:
    beside = set(board.line_boxes[line])
    return next((run for run in runs(board, drawn) if beside.intersection(run.boxes)), None)


def safe_lines(board: Board, drawn: int) -> list[int]:
    return [line for line in board.undrawn(drawn) if board.is_safe(drawn, line)]
