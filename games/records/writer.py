"""Writes Doublecross's own format."""

from collections.abc import Iterator
from itertools import groupby

from games.records.native import RESIGNED, SEATS, TIMED_OUT, VERSION
from games.records.record import Record, RoundRecord
from games.records.tags import format_tag
from games.rules import Start


def write(record: Record) -> str:
    own = {
        "Doublecross": VERSION,
        "Size": f"{record.board.rows}x{record.board.cols}",
        "Start": Start(record.start).value,
        **dict(zip(SEATS, record.players, strict=True)),
    }
    for name, seat in ((RESIGNED, record.resigned), (TIMED_OUT, record.timed_out)):
        if seat is not None:
            own[name] = SEATS[seat]
    if clashes := {name.lower() for name in own} & {name.lower() for name in record.tags}:
        raise ValueError(f"the format itself uses these tags: {sorted(clashes)}")
    rows = [format_tag(name, value) for name, value in (own | record.tags).items()]
    for number, round_ in enumerate(record.rounds, 1):
        rows += ["", f"Round {number}", *_round_rows(record, round_)]
    return "\n".join(rows) + "\n"


def _round_rows(record: Record, round_: RoundRecord) -> Iterator[str]:
    position = record.position(round_)
    if not round_.lines:
        yield f"{SEATS[round_.first]} starts"
    for seat, plies in groupby(range(position.ply), position.movers.__getitem__):
        names = (
            record.board.name(round_.lines[ply]).replace("–", "-") + "*" * (ply in round_.automatic)
            for ply in plies
        )
        yield f"{SEATS[seat]}: {' '.join(names)}"
    if round_.resigned is not None:
        yield f"{SEATS[round_.resigned]} resigns"
    if position.is_over:
        yield "Score {}-{}".format(*position.boxes)
