"""Reads Doublecross's own format. Only the size and the lines are essential."""

import re
from dataclasses import replace

from games.records.decoding import fold
from games.records.errors import RecordError, excerpt
from games.records.moves import MOVE_NUMBER, bounded, filled_board
from games.records.native_rounds import LINE, SEATS, drafts_in, in_round, judge
from games.records.phrase import Phrase, gettext_noop
from games.records.record import Departure, Record
from games.records.sizes import parse_size
from games.records.tags import Tags
from games.rules import Board, Start

VERSION = "1"
# It adds the quick start, game clocks, and a third and fourth seat.
LATER_VERSION = "2"

_OPENING = re.compile(
    rf"^[ \t]*+(?:round\s*+[0-9]++:?[ \t]*+$|(?:{MOVE_NUMBER}\s*+)?(?:[ab]\s*+:|{LINE}))",
    re.MULTILINE,
)
_CLOCK = re.compile(r"([0-9]{1,6})(?:\s*+\+\s*+([0-9]{1,6}))?")


def recognises(tags: Tags) -> bool:
    return "Size" in tags or bool(re.search(LINE, fold(tags.body)))


def read(tags: Tags, size: Board | None) -> Record:
    body = fold(tags.body)
    opening = None if tags else _OPENING.search(body)
    if opening and not re.search(LINE, body[: opening.start()]):
        body = body[opening.start() :]  # What stands above is a title.
    is_later = _version(tags) == LATER_VERSION
    start, stated = _start(tags.take("Start"), is_later), tags.take("Size")
    seats = 2 + is_later * max("C" in tags, 2 * ("D" in tags))
    drafts = drafts_in(body, seats)
    moves = bounded(drafts[0].moves) if drafts else []
    head = Record(
        parse_size(stated) if stated else size or filled_board(moves),
        start,
        tuple(map(tags.take, SEATS[:seats])),
        departures=_departures(tags, seats),
        clock=_clock(tags.take("Clock")) if is_later else None,
    )
    rounds, warnings = [], list[Phrase]()
    for number, draft in enumerate(drafts, 1):
        try:
            round_, doubts = judge(draft, head)
        except RecordError as error:
            raise in_round(number, error) from None
        rounds.append(round_)
        warnings += doubts
    return replace(head, rounds=tuple(rounds), tags=tags.rest(), warnings=tuple(warnings))


def _version(tags: Tags) -> str:
    version = tags.take("Doublecross").strip() or VERSION
    if version not in (VERSION, LATER_VERSION):
        raise RecordError(
            gettext_noop("This record is of version %(version)s; this site reads up to %(known)s."),
            version=excerpt(version),
            known=LATER_VERSION,
        )
    if version == LATER_VERSION and "Size" not in tags:
        raise RecordError(gettext_noop("A record of version 2 has a Size tag."))
    return version


def _start(name: str, is_later: bool) -> Start:
    try:
        start = Start(name.strip().lower() or Start.STANDARD)
    except ValueError:
        raise RecordError(
            gettext_noop("The start “%(name)s” is none of standard, quick, swedish and icelandic."),
            name=excerpt(name),
        ) from None
    if start == Start.QUICK and not is_later:
        raise RecordError(
            gettext_noop("A quick start needs the tag %(tag)s."), tag='[Doublecross "2"]'
        )
    return start


def _clock(text: str) -> tuple[int, int] | None:
    found = _CLOCK.fullmatch(text.strip())
    if text and not found:
        raise RecordError(
            gettext_noop("Cannot read the clock “%(text)s”. Give it in seconds, such as 180+2."),
            text=excerpt(text),
        )
    return (int(found[1]), int(found[2] or 0)) if found else None


def _departures(tags: Tags, seats: int) -> dict[int, Departure]:
    """A tag of one of these names that holds no seats is somebody else's, and is left alone."""
    found: dict[int, Departure] = {}
    for how in Departure:
        letters = tags.get(how).upper().split()
        if letters and set(letters) <= set(SEATS[:seats]):
            tags.take(how)
            found |= {SEATS.index(letter): how for letter in letters}
    if len(found) == seats:
        raise RecordError(gettext_noop("The tags say that every player gave the match up."))
    return found
