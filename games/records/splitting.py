"""Finding where one game ends and the next begins, in a text that may hold several."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from games.records import championship, dabble, forum
from games.records.limits import MAX_BYTES, MAX_GAMES, MAX_TAGS, too_many_games
from games.records.tags import TAG_ROW, TAGS_ANYWHERE, Tags

_PLAY = re.compile(r"\b[a-z][0-9]|\b[br]\s*+\[|\([0-9]|resign|leaves|starts|score", re.IGNORECASE)
_VERSION = re.compile(r"\s*+\[\s*+doublecross\b", re.IGNORECASE)
_LAST_PARAGRAPH = re.compile(r"\n[ \t]*+\n\s*+(?:[^\n]++\n){1,3}+\s*+\Z|\n[-=*_\s]++\Z")
_COMMENT = re.compile(r'(?:[^"#]++|"[^"]*+")*+#')
_BRACE = re.compile(r'"(?:[^"\\\n]++|\\.)*+"?|^\{|[{}]', re.MULTILINE)
_FIRST_NUMBER = re.compile(
    r"(?:(?<!\S)|(?<=[a-z][0-9])|(?<=[a-z][0-9]{2}))1[.)][ \t]*+[a-z][0-9]", re.IGNORECASE
)
_SIZE_ROW = re.compile(dabble.HEADER.pattern.replace("^", r"(?:^|(?<=\)))", 1), re.MULTILINE)
_PARAGRAPH = re.compile(r"\n[ \t]*+\n\s*+")
_ROW = re.compile(r"\n\s*+")
_ROUND = re.compile(r"^[ \t]*+round[ \t]*+2:?[ \t]*+$", re.IGNORECASE | re.MULTILINE)
_MIDPOINT = re.compile("[a-z][0-9]++", re.IGNORECASE)
_LINE = re.compile("[hv], ?[0-9]++, ?[0-9]++|[a-z][0-9]++ ?[-–]? ?[a-z][0-9]++", re.IGNORECASE)
_FULL_BOARDS = {2 * rows * cols + rows + cols for rows in range(2, 13) for cols in range(2, 13)}
# A slip of the pen repeats a move or two. Another game repeats many.
_LEAST_REPEATS = 3
_LEAST_MOVES = 4
_LONGEST_TITLE = 300


def split(text: str) -> list[str]:
    """Each game's text, readable or not. Raises `RecordError` past the limit."""
    if TAG_ROW.search(text):
        return _cut(text, _at_tags(text))
    if championship.recognises(text):
        return _cut(text, _at_objects(text))
    if dabble.HEADER.search(text):
        return _cut(text, (header.start() for header in _SIZE_ROW.finditer(text)))
    return [text] if _ROUND.search(text) else _bare_games(text)


def _cut(text: str, starts: Iterable[int]) -> list[str]:
    """Whatever stands before the first start is the first game's title."""
    later = list(islice(starts, 1, MAX_GAMES + 1))
    if len(later) == MAX_GAMES:
        raise too_many_games()
    cuts = [_title_before(text, begin, end) for begin, end in pairwise([0, *later])]
    return [text[begin:end] for begin, end in pairwise([0, *cuts, len(text)])]


def _title_before(text: str, earliest: int, start: int) -> int:
    found = _LAST_PARAGRAPH.search(text, max(earliest, start - _LONGEST_TITLE), start)
    is_title = found and not _PLAY.search(found[0]) and not re.search(r"[\[\]{}]", found[0])
    return found.start() if found and is_title else start


def _at_tags(text: str) -> Iterator[int]:
    end, has_version = None, False
    for row in islice(TAGS_ANYWHERE.finditer(text), MAX_GAMES * MAX_TAGS):
        is_version = bool(_VERSION.match(row[0]))
        before = text[max(0, row.start() - _LONGEST_TITLE) : row.start()].rpartition("\n")[2]
        if _COMMENT.match(before) and not is_version:
            continue
        if end is None or _PLAY.search(text, end, row.start()) or (is_version and has_version):
            yield row.start()
            has_version = False
        end, has_version = row.end(), has_version or is_version


def _at_objects(text: str) -> Iterator[int]:
    depth = 0
    for brace in _BRACE.finditer(text):
        at = brace.start()
        if brace[0] == "{":
            before = text[max(0, at - 40) : at]
            # In the margin and in no list, it begins a game even if the last was cut short.
            if not depth or (before[-1:] == "\n" and before.rstrip()[-1:] not in ",["):
                depth = 0
                if text[at + 1 : at + 40].lstrip().startswith('"'):
                    yield at
            depth += 1
        elif brace[0] == "}":
            depth = max(0, depth - 1)


def _bare_games(text: str) -> list[str]:
    """Nothing heads these, so a second game shows only in its numbers or its repeated moves."""
    games = _cut(text, (number.start() for number in _FIRST_NUMBER.finditer(text)))
    if len(games) > 1 or len(text) > 2 * MAX_BYTES:
        return games
    move = _MIDPOINT if forum.recognises(Tags(text[:_LONGEST_TITLE])) else _LINE
    moves = move.findall(text)
    if len(moves) - len(set(moves)) < _LEAST_REPEATS:
        return games
    for gap in (_PARAGRAPH, _ROW):
        if starts := _at_gaps(text, move, gap):
            return _cut(text, starts)
    return _cut(text, _after_full_boards(text, move))


def _at_gaps(text: str, move: re.Pattern[str], gap: re.Pattern[str]) -> list[int]:
    """Empty unless most of the pieces could be games: long enough, and repeating nothing."""
    cuts = [0, *(found.end() for found in islice(gap.finditer(text), 3 * MAX_GAMES)), len(text)]
    pieces = {begin: move.findall(text, begin, end) for begin, end in pairwise(cuts)}
    played = {begin: moves for begin, moves in pieces.items() if moves}
    likely = sum(_LEAST_MOVES <= len(moves) == len(set(moves)) for moves in played.values())
    return list(played) if len(played) > 1 and 2 * likely >= len(played) else []


def _after_full_boards(text: str, move: re.Pattern[str]) -> Iterator[int]:
    yield 0
    seen: set[str] = set()
    end = 0
    for found in move.finditer(text):
        if found[0] in seen and len(seen) in _FULL_BOARDS:
            yield max(end, *(text.rfind(sign, end, found.start()) + 1 for sign in "\n)"))
            seen = set()
        seen.add(found[0])
        end = found.end()
