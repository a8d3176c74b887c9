"""Keeping a record as a match of its importer's, to replay and review."""

from django.utils.translation import gettext as _

from games.coach.review import positions_of
from games.features.study.services import coaching
from games.models import Ending, Mode, Seat, Status, User
from games.names import MAX_NAME, tidy_name
from games.queries.state import MatchState
from games.records import Record, RoundRecord
from games.rules import Position
from games.runtime import limits, refusals
from games.services import flow, rooms
from games.services.locking import writing
from games.services.options import Options

# Storing lines holds up live moves on SQLite. This is nine rounds on the largest board.
MAX_LINES = 3_000


def import_record(user: User, record: Record) -> MatchState:
    board = record.board
    options = Options(board.rows, board.cols, record.start.value, turn_seconds=None)
    _check_length(record)
    rounds = [(round_, positions_of(record.position(round_))) for round_ in record.rounds]
    for _round, positions in rounds:
        coaching.admit(user.pk, positions[-1])
    limits.IMPORTS.spend(user.pk)
    first, second = (tidy_name(name)[:MAX_NAME] for name in record.players)
    seats = [
        Seat(number=0, user=user, name=first or _("Blue")),
        Seat(number=1, name=second or _("Orange")),
    ]
    with writing():
        state = rooms.create(Mode.IMPORTED, options, seats)
        # A record does not say what it was played to, so nothing may end the match early.
        state.match.rounds_to_win = len(rounds) + 1
        for round_, positions in rounds:
            if state.live_round is None:
                flow.begin_round(state)
            assert state.round is not None
            coaching.fill_round(state.round, positions, round_.automatic)
            flow.end_round(state, *_result(round_, positions[-1]))
        _end_match(state)
        return flow.save_change(state)


def _check_length(record: Record) -> None:
    lines = sum(len(round_.lines) for round_ in record.rounds)
    if not lines:
        raise refusals.Malformed(_("This record has no lines in it."))
    if lines > MAX_LINES:
        raise refusals.Malformed(
            _("This record has %(lines)d lines. Import at most %(most)d at a time.")
            % {"lines": lines, "most": MAX_LINES}
        )


def _result(round_: RoundRecord, final: Position) -> tuple[int | None, Ending]:
    if round_.resigned is not None:
        return 1 - round_.resigned, Ending.RESIGNED
    return final.winner, Ending.PLAYED if final.is_over else Ending.STOPPED


def _end_match(state: MatchState) -> None:
    """Whoever leads after winning the last round is taken to have won the match."""
    assert state.round is not None
    winner, points = state.round.winner, state.points
    if winner is not None and points[winner] > points[1 - winner]:
        state.match.rounds_to_win = points[winner]
        flow.end_match(state, Status.FINISHED, winner, Ending.PLAYED)
    else:
        state.match.rounds_to_win = max(points) + 1
        flow.end_match(state, Status.FINISHED)
