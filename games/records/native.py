"""Doublecross's own format, which docs/records.md describes."""

import re
from dataclasses import dataclass, field

from games.records.decoding import fold
from games.records.errors import RecordError, excerpt, unreadable_move
from games.records.limits import MAX_ROUNDS
from games.records.moves import (
    MOST_MOVES,
    MOVE_NUMBER,
    Move,
    bounded,
    filled_board,
    replay,
    score_warnings,
)
from games.records.phrase import Phrase, gettext_noop
from games.records.record import Record, RoundRecord
from games.records.sizes import parse_size
from games.records.tags import Tags
from games.rules import Board, Start

VERSION = "1"
SEATS = "AB"
RESIGNED, TIMED_OUT = "Resigned", "TimedOut"

_LINE = r"(?<![a-z])(?P<line>([a-z])([0-9]{1,2})\s*+-?\s*+([a-z])([0-9]{1,2}))(?![0-9])"
_TOKEN = re.compile(
    rf"""{_LINE}(?P<automatic>\s*+\*)?
    | (?P<seat>[ab])\s*+:
    | (?P<round>round)\s*+[0-9]{{1,4}}\b[:.]?
    | (?P<first>[ab])\s++starts\b
    | (?P<resigned>[ab])\s++resigns\b
    | score\s*+:?\s*+(?P<a>[0-9]{{1,3}})\s*+-\s*+(?P<b>[0-9]{{1,3}})\b
    | (?P<comment>\#.*|{MOVE_NUMBER})
    | (?P<other>[^\s,;].{{0,40}})""",
    re.VERBOSE,
)
_OPENING = re.compile(
    rf"^[ \t]*+(?:round\s*+[0-9]++:?[ \t]*+$|(?:{MOVE_NUMBER}\s*+)?(?:[ab]\s*+:|{_LINE}))",
    re.MULTILINE,
)


@dataclass
class _Draft:
    """A round as written, before the rules have judged it."""

    moves: list[Move] = field(default_factory=list)
    automatic: set[int] = field(default_factory=set)
    first: int | None = None
    resigned: int | None = None
    score: tuple[int, int] | None = None


def recognises(tags: Tags) -> bool:
    return "Size" in tags or bool(re.search(_LINE, fold(tags.body)))


def read(tags: Tags, size: Board | None) -> Record:
    body = fold(tags.body)
    opening = None if tags else _OPENING.search(body)
    if opening and not re.search(_LINE, body[: opening.start()]):
        body = body[opening.start() :]  # What stands above is a title.
    _check_version(tags.take("Doublecross").strip() or VERSION)
    start, stated = _start(tags.take("Start")), tags.take("Size")
    drafts = _drafts(body)
    moves = bounded(drafts[0].moves) if drafts else []
    board = parse_size(stated) if stated else size or filled_board(moves)
    rounds, warnings = [], list[Phrase]()
    for number, draft in enumerate(drafts, 1):
        try:
            round_, doubts = _judge(draft, board, start)
        except RecordError as error:
            raise _in_round(number, error) from None
        rounds.append(round_)
        warnings += doubts
    players = tags.take("A"), tags.take("B")
    resigned, timed_out = _take_seat(tags, RESIGNED), _take_seat(tags, TIMED_OUT)
    return Record(
        board,
        start,
        players,
        tuple(rounds),
        tags.rest(),
        tuple(warnings),
        resigned=resigned,
        timed_out=timed_out,
    )


def _take_seat(tags: Tags, name: str) -> int | None:
    """A tag that names no seat is somebody else's, and is left alone."""
    return _seat(tags.take(name)) if tags.get(name).upper() in tuple(SEATS) else None


def _check_version(version: str) -> None:
    if version != VERSION:
        raise RecordError(
            gettext_noop("This record is of version %(version)s; this site reads %(known)s."),
            version=excerpt(version),
            known=VERSION,
        )


def _start(name: str) -> Start:
    try:
        return Start(name.strip().lower() or Start.STANDARD)
    except ValueError:
        raise RecordError(
            gettext_noop("The start “%(name)s” is none of standard, swedish and icelandic."),
            name=excerpt(name),
        ) from None


def _drafts(body: str) -> list[_Draft]:
    drafts: list[_Draft] = []
    seat = None
    for token in _TOKEN.finditer(body):
        if token["comment"]:
            continue
        if token["round"] or not drafts:
            if len(drafts) == MAX_ROUNDS:
                raise RecordError(
                    gettext_noop("A record has at most %(most)d rounds."), most=MAX_ROUNDS
                )
            drafts.append(_Draft())
            seat = None
        if token["seat"]:
            seat = _seat(token["seat"])
        try:
            _note(drafts[-1], token, seat)
        except RecordError as error:
            raise _in_round(len(drafts), error) from None
        if len(drafts[-1].moves) == MOST_MOVES:
            break  # One of them is illegal, whatever follows.
    return drafts


def _note(draft: _Draft, token: re.Match[str], seat: int | None) -> None:
    number = len(draft.moves) + 1
    if token["other"]:
        raise unreadable_move(number, token["other"], "c3-c4")
    if token["line"]:
        if draft.resigned is not None:
            raise RecordError(
                gettext_noop("Move %(number)d comes after a resignation."), number=number
            )
        if token["automatic"]:
            draft.automatic.add(len(draft.moves))
        one, other = ((int(token[at + 1]) - 1, ord(token[at]) - ord("a")) for at in (2, 4))
        draft.moves.append(Move(token["line"], (one, other), seat))
    elif token["first"]:
        draft.first = _seat(token["first"])
    elif token["resigned"]:
        draft.resigned = _seat(token["resigned"])
    elif token["a"]:
        draft.score = int(token["a"]), int(token["b"])


def _judge(draft: _Draft, board: Board, start: Start) -> tuple[RoundRecord, tuple[Phrase, ...]]:
    first = draft.first
    if first is None:
        first = (draft.moves[0].seat if draft.moves else None) or 0
    position = replay(board, draft.moves, start, first)
    if position.is_over and draft.resigned is not None:
        raise RecordError(gettext_noop("Nobody can resign once every line is drawn."))
    round_ = RoundRecord(position.lines, first, frozenset(draft.automatic), draft.resigned)
    return round_, score_warnings(position, draft.score)


def _seat(letter: str) -> int:
    return SEATS.index(letter.upper())


def _in_round(number: int, error: RecordError) -> RecordError:
    return RecordError(
        gettext_noop("Round %(number)d. %(problem)s"), number=number, problem=error.phrase
    )
