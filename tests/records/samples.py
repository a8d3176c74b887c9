"""Games spelled in each foreign format, from the formats' descriptions and not our readers."""

import io
import json
import zipfile
from itertools import groupby
from random import Random

from games.records import Record, RoundRecord, write
from games.rules import Board, Position, Start


def random_game(board, seed=1, start=Start.STANDARD, first=0):
    lines = Position.opening(board, start).undrawn
    Random(seed).shuffle(lines)
    return Position.after(board, lines, start, first)


def _moves(game):
    for line, seat in zip(game.lines, game.movers, strict=True):
        (row, col), (end_row, _) = game.board.dots(line)
        yield seat, "h" if row == end_row else "v", row, col


def native(game, players=("North", "South")):
    return write(Record(game.board, game.start, players, (RoundRecord(game.lines, game.first),)))


def little_golem(game, players=("North", "South")):
    head = f'[Event "Ladder"]\n[Size "{game.board.rows}"]\n'
    head += f'[Yellow "{players[0]}"]\n[Red "{players[1]}"]\n\n'
    for seat, turn in groupby(_moves(game), lambda move: move[0]):
        lines = "".join(way + chr(97 + row) + chr(97 + col) for _, way, row, col in turn)
        head += f";{'br'[seat]}[{lines}]"
    return head + "\n"


def championship(game, players=("North", "South"), **fields):
    pieces = [
        {"piece": f"{'rb'[seat]}({chr(97 + col)}{6 - row - (way == 'v')},{way})"}
        for seat, way, row, col in _moves(game)
    ]
    scores = {"RScore": game.boxes[0], "BScore": game.boxes[1]}
    document = {"R": players[0], "B": players[1], **scores, "game": pieces, **fields}
    return json.dumps(document, ensure_ascii=False, indent=1)


def dabble(game):
    rows = [f"{game.board.cols + 1},{game.board.rows + 1}"]
    for _, way, row, col in _moves(game):
        before = (col + 1, row) if way == "h" else (col, row + 1)
        rows.append(f"{before} - {(col + 1, row + 1)}")
    return "\n".join(rows) + "\n"


def ksquares(game):
    rows = [f"{game.board.cols},{game.board.rows}"]
    for _, way, row, col in _moves(game):
        rows.append(f"{(col, row)} - {(col + (way == 'h'), row + (way == 'v'))}")
    return "\n".join(rows) + "\n"


def _midpoints(game):
    for _, way, row, col in _moves(game):
        yield chr(97 + 2 * col + (way == "h")) + str(2 * (game.board.rows - row) + (way == "h"))


def forum(game):
    return "".join(_midpoints(game))


def numbered_forum(game):
    return " ".join(f"{number}.{point}" for number, point in enumerate(_midpoints(game), 1))


def numbered(game):
    return " ".join(f"{n}. {game.board.name(line)}" for n, line in enumerate(game.lines, 1))


def openspiel(game):
    return "\n".join(f"P{seat + 1}({way},{row},{col})" for seat, way, row, col in _moves(game))


def zipped(files, method=zipfile.ZIP_DEFLATED):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in files.items():
            archive.writestr(zipfile.ZipInfo(name), content, method)
    return packed.getvalue()


GAME = random_game(Board(5, 5))
FORMATS = [native, little_golem, championship, dabble, openspiel, ksquares, numbered]
# These state no size, and say so.
FORUM_FORMATS = [forum, numbered_forum]
LATER_VERSION = """\
[Doublecross "2"]
[Size "2x2"]
[Start "quick"]
[Clock "60+1"]
[A "North"]
[B "South"]
[C "East"]
[Resigned "B"]

Round 1
Given: a1-b1 b3-c3
A: a1-a2 {60.000}
B: b1-b2* {60.000}
C: a2-b2 {60.000}
B leaves
C: c1-c2 {58.250}
A loses on time
"""
