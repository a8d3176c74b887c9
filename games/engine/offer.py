"""Boxes on offer. Only two plays matter: take them all, or hand the last two or four back."""

from dataclasses import dataclass

from games.rules import Board

CHAIN_HANDOUT = 2
LOOP_HANDOUT = 4


@dataclass(frozen=True, slots=True)
class Handout:
    """Drawing `line`, once only the `kept` lines of the offer are left, gives `boxes` away."""

    boxes: int
    line: int
    kept: int


@dataclass(frozen=True, slots=True)
class Offer:
    """The `boxes` that the mover can take in a row, and the lines drawn (`rest`) afterwards."""

    boxes: int
    rest: int
    closing: tuple[int, ...]
    handout: Handout | None

    @property
    def free_line(self) -> int | None:
        """A line that takes a box and leaves both plays open."""
        kept = self.handout.kept if self.handout else 0
        return next((line for line in self.closing if not kept >> line & 1), None)

    @property
    def is_dilemma(self) -> bool:
        """Whether this very line decides between the two plays."""
        return self.handout is not None and self.free_line is None

    def value(self, rest_value: int) -> int:
        """The mover's margin, given the margin of whoever has to move in `rest`."""
        if self.handout and self.declines(rest_value):
            return self.boxes - 2 * self.handout.boxes - rest_value
        return self.boxes + rest_value

    def declines(self, rest_value: int) -> bool:
        return self.handout is not None and rest_value < -self.handout.boxes

    def line(self, rest_value: int) -> int:
        if (line := self.free_line) is not None:
            return line
        return self.handout.line if self.handout and self.declines(rest_value) else self.closing[0]


def find_offer(board: Board, drawn: int) -> Offer:
    masks, beside = board.box_masks, board.line_boxes
    touched = [box for box, mask in enumerate(masks) if (mask & ~drawn).bit_count() == 1]
    closing = tuple((masks[box] & ~drawn).bit_length() - 1 for box in touched)
    rest, lines = drawn, []
    boxes: set[int] = set()
    while touched:
        missing = masks[touched.pop()] & ~rest
        if missing.bit_count() == 1:
            rest |= missing
            lines.append(missing.bit_length() - 1)
            touched += beside[lines[-1]]
            boxes.update(box for box in beside[lines[-1]] if not masks[box] & ~rest)
    return Offer(len(boxes), rest, closing, _cheapest_handout(board, drawn, lines, boxes))


def _cheapest_handout(
    board: Board, drawn: int, lines: list[int], boxes: set[int]
) -> Handout | None:
    """Each offered box beside the declining line must keep one more line, to form a domino."""
    masks, beside = board.box_masks, board.line_boxes
    found = None
    for line in lines:
        spare = [masks[box] & ~drawn & ~(1 << line) for box in beside[line] if box in boxes]
        if all(spare):
            kept = sum(others & -others for others in spare) | 1 << line
            found = Handout(2 * len(spare), line, kept)
            if found.boxes == CHAIN_HANDOUT:
                break
    return found
