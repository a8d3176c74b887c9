"""The picture that chat apps show for a match's link.

It holds no names: the fonts cover Latin letters only, and the link's title names the players.
"""

import io
from functools import lru_cache
from pathlib import Path
from typing import Any

from django.conf import settings
from PIL import Image, ImageDraw, ImageFont

from games.rules import Position

WIDTH, HEIGHT = 1200, 630
# Pillow draws hard edges, so the picture is drawn larger and then reduced.
SCALE = 2
SHEET = (40, 40, 590, 590)
TEXT_CENTRE = 895
PAPER, CARD, INK, SOFT, RULE = "#faf6ee", "#fffdf8", "#22252e", "#65676f", "#e4ddcd"
SEATS = ("#1d5fd1", "#c8440d", "#0b7a62", "#8a3fb8")
TINTS = ("#dbe6fb", "#fbe2d2", "#d3efe5", "#ecdcf6")
PRINT, HAND = "bricolage-grotesque-latin-wght-normal", "caveat-latin-600-normal"


@lru_cache(maxsize=64)
def preview_png(position: Position, marks: tuple[str, ...]) -> bytes:
    image = Image.new("RGB", (WIDTH * SCALE, HEIGHT * SCALE), PAPER)
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle(_scaled(*SHEET), 26 * SCALE, CARD, RULE, 2 * SCALE)
    _draw_board(pen, position, marks if max("".join(marks)) <= "ÿ" else tuple("1234"))
    _write(pen, 240, 72, [("double", INK), ("×", SEATS[1]), ("cross", INK)])
    if position.ply:
        counts = zip(map(str, position.boxes), SEATS, strict=False)
        parts = [
            part
            for count in counts
            for part in ((" – " if position.seats == 2 else "   ", SOFT), count)
        ]
        _write(pen, 420, 264 // position.seats, parts[1:])
    else:
        _write(pen, 420, 132, [(f"{position.board.rows}×{position.board.cols}", SEATS[0])])
    file = io.BytesIO()
    image.reduce(SCALE).save(file, "PNG", compress_level=3)
    return file.getvalue()


def _draw_board(pen: ImageDraw.ImageDraw, position: Position, marks: tuple[str, ...]) -> None:
    board = position.board
    left, top, right, bottom = _scaled(*SHEET)
    cell = (right - left) / (max(board.rows, board.cols) + 1)

    def place(row: float, col: float) -> tuple[float, float]:
        return (
            (left + right) / 2 + (col - board.cols / 2) * cell,
            (top + bottom) / 2 + (row - board.rows / 2) * cell,
        )

    hand = _font(HAND, round(cell * 0.55))
    for box, owner in enumerate(position.owners):
        if owner is not None:
            row, col = divmod(box, board.cols)
            corners = place(row + 0.1, col + 0.1), place(row + 0.9, col + 0.9)
            pen.rounded_rectangle(corners, cell * 0.11, TINTS[owner])
            pen.text(place(row + 0.5, col + 0.46), marks[owner], SEATS[owner], hand, "mm")
    movers = dict(zip(position.lines, position.movers, strict=True))
    for line in range(board.line_count):
        if position.drawn >> line & 1:
            colour = SEATS[movers[line]] if line in movers else SOFT
            pen.line([place(*dot) for dot in board.dots(line)], colour, round(cell * 0.085))
    for row in range(board.rows + 1):
        for col in range(board.cols + 1):
            pen.circle(place(row, col), cell * 0.078, INK)


def _write(pen: ImageDraw.ImageDraw, base: int, size: int, parts: list[tuple[str, str]]) -> None:
    font = _font(PRINT, size * SCALE)
    x = TEXT_CENTRE * SCALE - sum(font.getlength(text) for text, _colour in parts) / 2
    for text, colour in parts:
        pen.text((x, base * SCALE), text, colour, font, "ls")
        x += font.getlength(text)


def _font(name: str, size: int) -> Any:
    path = Path(settings.STATICFILES_DIRS[0], "vendor", "fonts", f"{name}.woff2")
    try:
        return ImageFont.truetype(path, size)
    except OSError:  # a FreeType that was built without WOFF2
        return ImageFont.load_default(size)


def _scaled(*numbers: int) -> tuple[int, ...]:
    return tuple(number * SCALE for number in numbers)
