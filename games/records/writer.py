"""Writes Doublecross's own format, in the earliest version that can hold the match."""

from collections.abc import Iterator
from itertools import groupby

from games.records.native import LATER_VERSION, VERSION
from games.records.native_rounds import SEATS
from games.records.record import Departure, Record, RoundRecord
from games.records.tags import format_tag
from games.rules import Board, Start


def write(record: Record) -> str:
    own = _own_tags(record)
    if clashes := {name.lower() for name in own} & {name.lower() for name in record.tags}:
        raise ValueError(f"the format itself uses these tags: {sorted(clashes)}")
    rows = [format_tag(name, value) for name, value in (own | record.tags).items()]
    for number, round_ in enumerate(record.rounds, 1):
        rows += ["", f"Round {number}", *_round_rows(record, round_)]
    return "\n".join(rows) + "\n"


def _own_tags(record: Record) -> dict[str, str]:
    needs_more = record.start == Start.QUICK or record.clock or len(record.players) > 2
    own = {
        "Doublecross": LATER_VERSION if needs_more else VERSION,
        "Size": f"{record.board.rows}x{record.board.cols}",
        "Start": Start(record.start).value,
        **({"Clock": "{}+{}".format(*record.clock)} if record.clock else {}),
        **dict(zip(SEATS, record.players, strict=False)),
    }
    for how in Departure:
        if seats := [SEATS[seat] for seat, it in sorted(record.departures.items()) if it == how]:
            own[how.value] = " ".join(seats)
    return own


def _round_rows(record: Record, round_: RoundRecord) -> Iterator[str]:
    position = record.position(round_)
    if round_.given:
        yield f"Given: {' '.join(_name(record.board, line) for line in round_.given)}"
    if not round_.lines:
        yield f"{SEATS[round_.first]} starts"
    yield from _exits(round_, 0)

    def stretch(ply: int) -> tuple[int, int]:
        """Somebody can leave in the middle of another's turn."""
        return position.movers[ply], sum(at <= ply for at, _seat in round_.exits)

    for (seat, _gone), turn in groupby(range(position.ply), stretch):
        plies = list(turn)
        yield f"{SEATS[seat]}: {' '.join(_move(record.board, round_, ply) for ply in plies)}"
        yield from _exits(round_, plies[-1] + 1)
    if round_.resigned is not None:
        yield f"{SEATS[round_.resigned]} {'loses on time' if round_.on_time else 'resigns'}"
    if position.is_over:
        yield f"Score {'-'.join(map(str, position.boxes))}"


def _exits(round_: RoundRecord, ply: int) -> list[str]:
    return [f"{SEATS[seat]} leaves" for at, seat in round_.exits if at == ply]


def _move(board: Board, round_: RoundRecord, ply: int) -> str:
    text = _name(board, round_.lines[ply]) + "*" * (ply in round_.automatic)
    left = round_.times[ply] if round_.times else None
    return text if left is None else f"{text} {{{left / 1000:.3f}}}"


def _name(board: Board, line: int) -> str:
    return board.name(line).replace("–", "-")
