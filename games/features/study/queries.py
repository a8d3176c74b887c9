"""Reviews, progress, and the puzzles that a user's own rounds have given."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet

from games.coach.exercises import key_of
from games.coach.verdicts import for_seat, result
from games.models import Ending, Outcome, Round, Seat, Solved, StoredReview
from games.models.modes import modes_where
from games.rules import Position

MAX_OWN_PUZZLES = 24
# On one device and in an import, the owner holds seat 0 on behalf of both players.
_BOTH_SEATS = modes_where("one_owner")


@dataclass(frozen=True, slots=True)
class OwnPuzzle:
    """The position before a turning point. `goal` is 1 if it could be won, and 0 if only tied."""

    round: Round
    position: Position
    goal: int

    @property
    def key(self) -> str:
        return key_of(self.position.board, self.position.drawn)


def stored_review(round_: Round) -> StoredReview | None:
    return StoredReview.objects.filter(round=round_).select_related("round__match").first()


def solved_keys(user_id: int | None) -> set[str]:
    if user_id is None:
        return set()
    return set(Solved.objects.filter(user=user_id).values_list("key", flat=True))


def own_puzzles(user_id: int | None) -> list[OwnPuzzle]:
    """From the user's proved turning points, newest first."""
    if user_id is None:
        return []
    theirs = Q(round__match__seats__number=F("turning_seat")) | Q(
        round__match__mode__in=_BOTH_SEATS
    )
    reviews = StoredReview.objects.filter(
        theirs, round__match__seats__user=user_id, turning_ply__isnull=False
    )
    newest = reviews.select_related("round__match").order_by("-round")[:MAX_OWN_PUZZLES]
    # Trying a round again can lose it at the very same point.
    puzzles: dict[str, OwnPuzzle] = {}
    for puzzle in filter(None, map(_puzzle, newest)):
        puzzles.setdefault(puzzle.key, puzzle)
    return list(puzzles.values())


def turning_puzzle(round_: Round) -> OwnPuzzle | None:
    stored = stored_review(round_)
    return _puzzle(stored) if stored else None


def unreviewed_setbacks(user_id: int | None) -> QuerySet[Round]:
    """Finished rounds that the user did not win and nobody has reviewed, newest first."""
    if user_id is None:
        return Round.objects.none()
    not_won = (
        Q(winner=None) | Q(winner=1 - F("match__seats__number")) | Q(match__mode__in=_BOTH_SEATS)
    )
    ended = Round.objects.exclude(ending__in=("", Ending.STOPPED)).exclude(drawn="")
    return ended.filter(not_won, match__seats__user=user_id, review=None).order_by("-pk")


def reviews_under_way(user_id: int | None) -> int:
    if user_id is None:
        return 0
    waiting = StoredReview.objects.filter(due_at__isnull=False)
    return waiting.filter(round__match__seats__user=user_id).count()


def live_rounds_at(user_id: int | None, position: Position) -> list[Round]:
    """The rounds that the user is playing in which exactly these lines are drawn."""
    if user_id is None:
        return []
    playing = Seat.objects.filter(user=user_id, outcome=Outcome.OPEN).values("match")
    board = position.board
    rounds = Round.objects.filter(
        match__in=playing, match__rows=board.rows, match__cols=board.cols, ending=""
    ).select_related("match")
    return [it for it in rounds if it.ply and it.position.drawn == position.drawn]


def _puzzle(stored: StoredReview) -> OwnPuzzle | None:
    if stored.turning_ply is None:
        return None
    position = stored.round.position.at(stored.turning_ply)
    verdict = stored.progress.verdicts[stored.round.ply - position.ply]
    return OwnPuzzle(stored.round, position, result(for_seat(verdict.value, position.turn)))
