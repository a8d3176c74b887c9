"""Working through a round from its end, a short stretch at a time."""

from dataclasses import dataclass, replace

from games.coach.reasons import middle_instead
from games.coach.review import Review, positions_of
from games.coach.solver import FOLLOW_MILLISECONDS, Budget, Unproved, estimate, prove, with_control
from games.coach.verdicts import Verdict
from games.rules import Position

# In milliseconds. Together they keep a review of any size within 15 seconds.
ONE_PROOF = 4_000
ALL_PROOFS = 9_000
ONE_ESTIMATE = 60
ALL_ESTIMATES = 3_000
STRETCH = 250


@dataclass(frozen=True, slots=True)
class Progress:
    """The verdicts so far, last position first, and the milliseconds that they took."""

    verdicts: tuple[Verdict, ...] = ()
    spent: int = 0

    def covers(self, final: Position) -> bool:
        return len(self.verdicts) > final.ply

    @property
    def proof_time(self) -> int:
        """Earlier positions are harder, so the first proof that fails is the last one tried."""
        if not all(verdict.exact for verdict in self.verdicts):
            return 0
        return max(0, min(ONE_PROOF, ALL_PROOFS - self.spent))


def advance(final: Position, progress: Progress, milliseconds: int) -> Progress:
    """At least one more verdict. No single proof gets more than `milliseconds`."""
    positions, stretch = positions_of(final), Budget(STRETCH)
    guess_time = min(ONE_ESTIMATE, ALL_ESTIMATES / len(positions))
    while not progress.covers(final):
        ply, clock = final.ply - len(progress.verdicts), Budget(0)
        verdict = _judge(positions[ply], min(milliseconds, progress.proof_time), guess_time)
        if ply < final.ply:
            verdict = nearest_best(positions[ply], final.lines[ply], verdict)
        verdict = with_control(positions[ply], verdict)
        progress = Progress((*progress.verdicts, verdict), progress.spent + round(clock.spent))
        if stretch.spent >= STRETCH:
            break
    return progress


def review_now(final: Position) -> Review:
    """The whole review, in this process."""
    progress = Progress()
    while not progress.covers(final):
        progress = advance(final, progress, ONE_PROOF)
    return Review(final, progress.verdicts)


def nearest_best(position: Position, played: int, verdict: Verdict) -> Verdict:
    """Of several best lines, the one that shows best what was wrong with `played`."""
    middle = middle_instead(position, played)
    if middle is not None and verdict.exact:
        other = estimate(position.draw(middle), FOLLOW_MILLISECONDS)
        if other.exact and other.value == verdict.value:
            return replace(verdict, best=middle)
    return verdict


def _judge(position: Position, proof_time: float, guess_time: float) -> Verdict:
    if proof_time:
        try:
            return prove(position, proof_time)
        except Unproved:
            pass
    return estimate(position, guess_time)
