"""The rounds of Doublecross's own format: first as they are written, then as the rules see them."""

import re
from dataclasses import dataclass, field

from games.records.errors import RecordError, unreadable_move
from games.records.limits import MAX_ROUNDS
from games.records.moves import MOST_MOVES, MOVE_NUMBER, Move, draw, given_lines, score_warnings
from games.records.phrase import Phrase, gettext_noop
from games.records.record import Record, RoundRecord
from games.rules import IllegalLine, Position, Start

SEATS = "ABCD"
GIVEN = -1

LINE = r"(?<![a-z])(?P<line>([a-z])([0-9]{1,2})\s*+-?\s*+([a-z])([0-9]{1,2}))(?![0-9])"
_TOKEN = re.compile(
    rf"""{LINE}(?P<automatic>\s*+\*)?(?:\s*+\{{\s*+(?P<time>[0-9]{{1,6}}(?:\.[0-9]{{1,3}})?)\s*+\}})?
    | (?P<seat>[a-d]|given)\s*+:
    | (?P<round>round)\s*+[0-9]{{1,4}}\b[:.]?
    | (?P<first>[a-d])\s++starts\b
    | (?P<leaver>[a-d])\s++(?:resigns|leaves|(?P<on_time>loses\s++on\s++time))\b
    | score\s*+:?\s*+(?P<score>[0-9]{{1,3}}(?:\s*+-\s*+[0-9]{{1,3}}){{1,3}})\b
    | (?P<comment>\#.*|{MOVE_NUMBER})
    | (?P<other>[^\s,;].{{0,40}})""",
    re.VERBOSE,
)


@dataclass
class Draft:
    """A round as written, before the rules have judged it. `leavers` are plies and seats."""

    moves: list[Move] = field(default_factory=list)
    times: list[int | None] = field(default_factory=list)
    given: list[Move] = field(default_factory=list)
    automatic: set[int] = field(default_factory=set)
    first: int | None = None
    leavers: list[tuple[int, int]] = field(default_factory=list)
    on_time: bool = False
    score: tuple[int, ...] | None = None


def drafts_in(body: str, seats: int) -> list[Draft]:
    drafts: list[Draft] = []
    seat = None
    for token in _TOKEN.finditer(body):
        if token["comment"]:
            continue
        if token["round"] or not drafts:
            if len(drafts) == MAX_ROUNDS:
                raise RecordError(
                    gettext_noop("A record has at most %(most)d rounds."), most=MAX_ROUNDS
                )
            drafts.append(Draft())
            seat = None
        try:
            if token["seat"]:
                seat = GIVEN if token["seat"] == "given" else _seat(token["seat"], seats)
            _note(drafts[-1], token, seat, seats)
        except RecordError as error:
            raise in_round(len(drafts), error) from None
        if len(drafts[-1].moves) + len(drafts[-1].given) == MOST_MOVES:
            break  # One of them is illegal, whatever follows.
    return drafts


def judge(draft: Draft, head: Record) -> tuple[RoundRecord, tuple[Phrase, ...]]:
    """`head` is the record without its rounds."""
    first, seats = draft.first, len(head.players)
    if first is None:
        first = (draft.moves[0].seat if draft.moves else None) or 0
    position = Position.opening(head.board, head.start, first, _given(draft, head), seats)
    exits, loser = draft.leavers[: seats - 2], draft.leavers[seats - 2 :]
    for ply in range(len(draft.moves) + 1):
        for seat in (seat for at, seat in exits if at == ply):
            position = position.without(seat)
        if ply < len(draft.moves):
            position = draw(position, draft.moves[ply])
    if position.is_over and any(ply == position.ply for ply, _seat in draft.leavers):
        raise RecordError(gettext_noop("Nobody can resign once every line is drawn."))
    is_timed = any(time is not None for time in draft.times)
    if (is_timed or draft.on_time) and not head.clock:
        raise RecordError(gettext_noop("Time is kept only in a record with a Clock tag."))
    round_ = RoundRecord(
        position.lines,
        position.first,
        frozenset(draft.automatic),
        resigned=loser[0][1] if loser else None,
        on_time=draft.on_time and bool(loser),
        given=position.given,
        exits=position.exits,
        times=tuple(draft.times) if is_timed else (),
    )
    return round_, score_warnings(position, draft.score)


def in_round(number: int, error: RecordError) -> RecordError:
    return RecordError(
        gettext_noop("Round %(number)d. %(problem)s"), number=number, problem=error.phrase
    )


def _note(draft: Draft, token: re.Match[str], seat: int | None, seats: int) -> None:
    ply, is_over = len(draft.moves), len(draft.leavers) == seats - 1
    if token["other"]:
        raise unreadable_move(ply + 1, token["other"], "c3-c4")
    if token["line"]:
        one, other = ((int(token[at + 1]) - 1, ord(token[at]) - ord("a")) for at in (2, 4))
        if seat == GIVEN:
            draft.given.append(Move(token["line"], (one, other)))
            return
        if is_over:
            raise RecordError(
                gettext_noop("Move %(number)d comes after a resignation."), number=ply + 1
            )
        if token["automatic"]:
            draft.automatic.add(ply)
        draft.moves.append(Move(token["line"], (one, other), seat))
        draft.times.append(round(1000 * float(token["time"])) if token["time"] else None)
    elif token["first"]:
        draft.first = _seat(token["first"], seats)
    elif token["leaver"]:
        leaver = _seat(token["leaver"], seats)
        if is_over or any(leaver == seat for _ply, seat in draft.leavers):
            raise RecordError(gettext_noop("%(seat)s has no round to leave."), seat=SEATS[leaver])
        draft.leavers.append((ply, leaver))
        draft.on_time = bool(token["on_time"])
    elif token["score"]:
        draft.score = tuple(map(int, token["score"].split("-")))


def _given(draft: Draft, head: Record) -> tuple[int, ...]:
    if draft.given and head.start != Start.QUICK:
        raise RecordError(gettext_noop("Only a quick start has given lines."))
    try:
        return given_lines(head.board, [head.board.between(*move.dots) for move in draft.given])
    except IllegalLine:
        raise RecordError(
            gettext_noop("Given lines lie on the board, once each, and give no box a third side.")
        ) from None


def _seat(letter: str, seats: int) -> int:
    if letter.upper() not in SEATS[:seats]:
        raise RecordError(gettext_noop("There is no player %(seat)s."), seat=letter.upper())
    return SEATS.index(letter.upper())
