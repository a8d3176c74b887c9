"""Reviews, progress, and the puzzles that a user's own rounds have given."""

from dataclasses import dataclass

from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce

from games.coach.exercises import key_of
from games.coach.lessons import Lesson, lesson_for
from games.coach.reasons import Reason
from games.coach.review import Cause, Forfeit
from games.coach.tallies import Slip
from games.coach.verdicts import for_seat, result
from games.features.study.models import Solved, StoredReview, Thought
from games.models import Ending, Mode, Round, Seat
from games.queries.state import MatchState
from games.rules import Position

MAX_OWN_PUZZLES = 24
_CAUSES = {
    Ending.RESIGNED.value: Cause.RESIGNATION,
    Ending.CLAIMED.value: Cause.TIMEOUTS,
    Ending.TIME.value: Cause.CLOCK,
    Ending.NO_SHOW.value: Cause.ABSENCE,
}


@dataclass(frozen=True, slots=True)
class OwnPuzzle:
    """The position before a mistake. `goal` is the result that it had with best play.

    If it `is_strict`, the mistake changed only the margin, and only a best turn is right.
    """

    round: Round
    position: Position
    goal: int
    is_strict: bool = False

    @property
    def key(self) -> str:
        return key_of(self.position.board, self.position.drawn)


@dataclass(frozen=True, slots=True)
class Advice:
    """The `lesson` for a mistake of this `kind`, made after `ply` lines, that cost `boxes`."""

    lesson: Lesson
    kind: Reason
    ply: int
    boxes: int


def lesson_for_round(round_: Round, seat: int) -> Advice | None:
    """For the costliest mistake of this seat's that the review has proved so far, if any."""
    since = round_.match.taken_over_at or 0
    own = [it for it in _slips(stored_review(round_)) if it.seat == seat and it.ply >= since]
    if not own:
        return None
    worst = max(own, key=lambda slip: (slip.boxes, slip.throws_a_win))
    return Advice(lesson_for(Reason(worst.kind)), Reason(worst.kind), worst.ply, worst.boxes)


def own_seats() -> QuerySet[Seat]:
    """Those whose user is known to have played there: not on a shared device, nor as a stranger."""
    played = ~Q(match__mode__in=[Mode.LOCAL, Mode.IMPORTED]) | Q(match__imported__is_own=True)
    return Seat.objects.filter(played)


def own_seat(state: MatchState, user_id: int | None) -> int | None:
    if state.seat_of(user_id) is None:
        return None
    seats = own_seats().filter(match=state.match, user=user_id)
    return seats.values_list("number", flat=True).first()


def ended_rounds() -> QuerySet[Round]:
    """With a result, and something to review."""
    ended = Round.objects.filter(match__seat_count=2).exclude(ending__in=("", Ending.STOPPED))
    return ended.exclude(drawn="")


def forfeit_of(round_: Round) -> Forfeit | None:
    if round_.ending not in _CAUSES or round_.winner is None:
        return None
    return Forfeit(1 - round_.winner, _CAUSES[round_.ending])


def stored_review(round_: Round) -> StoredReview | None:
    return StoredReview.objects.filter(round=round_).select_related("round__match").first()


def thought_on(position: Position) -> Thought | None:
    return Thought.objects.filter(key=Thought.key_for(position)).first()


def is_review_awaited() -> bool:
    return StoredReview.objects.filter(due_at__isnull=False, is_wanted=True).exists()


def solved_keys(user_id: int | None) -> set[str]:
    if user_id is None:
        return set()
    return set(Solved.objects.filter(user=user_id).values_list("key", flat=True))


def own_puzzles(user_id: int | None) -> list[OwnPuzzle]:
    """From the user's proved turning points, newest first."""
    if user_id is None:
        return []
    theirs = Q(round__match__seats__number=F("turning_seat")) | Q(round__match__mode=Mode.LOCAL)
    reviews = StoredReview.objects.filter(
        theirs,
        round__match__seats__user=user_id,
        turning_ply__gte=Coalesce("round__match__taken_over_at", 0),
    ).exclude(round__match__imported__is_own=False)
    newest = reviews.select_related("round__match").order_by("-round")[:MAX_OWN_PUZZLES]
    # Trying a round again can lose it at the very same point.
    puzzles: dict[str, OwnPuzzle] = {}
    for puzzle in filter(None, map(_puzzle, newest)):
        puzzles.setdefault(puzzle.key, puzzle)
    return list(puzzles.values())


def turning_puzzle(round_: Round) -> OwnPuzzle | None:
    stored = stored_review(round_)
    return _puzzle(stored) if stored else None


def slip_puzzle(round_: Round, ply: int) -> OwnPuzzle | None:
    """The position before any proved mistake."""
    for slip in _slips(stored_review(round_)):
        if slip.ply == ply:
            is_strict = slip.best_result == slip.played_result
            return OwnPuzzle(round_, round_.position.at(ply), slip.best_result, is_strict)
    return None


def unreviewed_setbacks(user_id: int | None) -> QuerySet[Round]:
    """Finished rounds that the user did not win and nobody has reviewed, newest first."""
    if user_id is None:
        return Round.objects.none()
    not_won = Q(winner=None) | Q(winner=1 - F("match__seats__number")) | Q(match__mode=Mode.LOCAL)
    ended = ended_rounds().exclude(match__imported__is_own=False)
    unasked = Q(review=None) | Q(review__is_wanted=False, review__turning_ply=None)
    return ended.filter(not_won, unasked, match__seats__user=user_id).order_by("-pk")


def reviews_under_way(user_id: int | None) -> int:
    if user_id is None:
        return 0
    waiting = StoredReview.objects.filter(due_at__isnull=False, is_wanted=True)
    return waiting.filter(round__match__seats__user=user_id).count()


def live_rounds_at(user_id: int | None, position: Position) -> list[Round]:
    """The rounds that the user is playing in which exactly these lines are drawn."""
    if user_id is None:
        return []
    playing = Seat.objects.open().filter(user=user_id).values("match")
    board = position.board
    rounds = Round.objects.filter(
        match__in=playing, match__rows=board.rows, match__cols=board.cols, ending=""
    ).select_related("match")
    return [it for it in rounds if it.ply and it.position.drawn == position.drawn]


def _slips(stored: StoredReview | None) -> list[Slip]:
    return list(map(Slip._make, stored.slips or ())) if stored else []


def _puzzle(stored: StoredReview) -> OwnPuzzle | None:
    if stored.turning_ply is None:
        return None
    position = stored.round.position.at(stored.turning_ply)
    verdict = stored.progress.verdicts[stored.round.ply - position.ply]
    return OwnPuzzle(stored.round, position, result(for_seat(verdict.value, position.turn)))
