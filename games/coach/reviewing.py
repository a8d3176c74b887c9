"""Working through a round from its end, a short stretch at a time."""

from contextlib import suppress
from dataclasses import dataclass, replace

from games.coach.contrasts import contrasted
from games.coach.reasons import middle_instead
from games.coach.review import Forfeit, Review, Step, positions_of
from games.coach.solver import (
    FOLLOW_MILLISECONDS,
    Budget,
    Unproved,
    estimate,
    prove,
    settle,
    with_control,
)
from games.coach.verdicts import Verdict, for_seat
from games.rules import Position

# In milliseconds. Together they keep a review of any size within 15 seconds.
ONE_PROOF = 4_000
ALL_PROOFS = 9_000
ONE_RESULT = 1_500
ALL_RESULTS = 1_500
ONE_ESTIMATE = 60
LEAST_ESTIMATE = 10
ALL_ESTIMATES = 3_000
STRETCH = 250
# All that a round gets if nobody has asked for its review.
SKIM = 1_500


@dataclass(frozen=True, slots=True)
class Progress:
    """The verdicts so far, last position first, and the milliseconds that they took."""

    verdicts: tuple[Verdict, ...] = ()
    spent: int = 0

    def covers(self, final: Position) -> bool:
        return len(self.verdicts) > final.ply

    def is_finished(self, final: Position) -> bool:
        return self.covers(final) and self.first_gap(final) is None

    def first_gap(self, final: Position) -> int | None:
        """A verdict that lacks something: it is from an older release, or was proved later."""
        for back, verdict in enumerate(self.verdicts):
            if verdict.expected_score is None:
                return back
            if back and verdict.exact and not verdict.contrast:
                after, ply = self.verdicts[back - 1], final.ply - back
                loss = for_seat(verdict.value - after.value, final.movers[ply])
                if after.exact and loss > 0 and verdict.best != final.lines[ply]:
                    return back
        return None

    @property
    def proof_time(self) -> int:
        """Earlier positions are harder, so the first proof that fails is the last one tried."""
        if not all(verdict.exact for verdict in self.verdicts):
            return 0
        return max(0, min(ONE_PROOF, ALL_PROOFS - self.spent))

    @property
    def result_time(self) -> int:
        """Who wins can be proved for a few lines more than the margin can."""
        if any(verdict.proved_result is None for verdict in self.verdicts):
            return 0
        return max(0, min(ONE_RESULT, ALL_PROOFS + ALL_RESULTS - self.spent))


def advance(final: Position, progress: Progress, milliseconds: int) -> Progress:
    """At least one more verdict, or one filled in. No proof gets more than `milliseconds`."""
    positions, stretch = positions_of(final), Budget(STRETCH)
    guess_time = min(ONE_ESTIMATE, ALL_ESTIMATES / len(positions))
    while not progress.is_finished(final):
        clock, verdicts = Budget(0), list(progress.verdicts)
        back = progress.first_gap(final)
        if back is None:
            back = len(verdicts)
            verdicts.append(_judge(positions[final.ply - back], progress, milliseconds, guess_time))
        verdicts[back] = _filled_in(positions, verdicts, back, milliseconds)
        progress = Progress(tuple(verdicts), progress.spent + round(clock.spent))
        if stretch.spent >= STRETCH:
            break
    return progress


def skim(final: Position, progress: Progress, milliseconds: int) -> Progress:
    """Only as much as is proved in the time. `advance` can go on from there."""
    positions, budget, verdicts = positions_of(final), Budget(milliseconds), list(progress.verdicts)
    with suppress(Unproved):
        while progress.proof_time and len(verdicts) <= final.ply and budget.spent < milliseconds:
            verdicts.append(prove(positions[final.ply - len(verdicts)], budget.left))
            verdicts[-1] = _filled_in(positions, verdicts, len(verdicts) - 1, milliseconds)
    return Progress(tuple(verdicts), progress.spent + round(budget.spent))


def review_now(final: Position, forfeit: Forfeit | None = None) -> Review:
    """The whole review, in this process."""
    progress = Progress()
    while not progress.is_finished(final):
        progress = advance(final, progress, ONE_PROOF)
    return Review(final, progress.verdicts, forfeit)


def _filled_in(
    positions: list[Position], verdicts: list[Verdict], back: int, milliseconds: int
) -> Verdict:
    """The verdict `back` lines from the end, with all that the coach says beyond its value."""
    position, verdict = positions[-1 - back], verdicts[back]
    if verdict.expected_score is None:
        return estimate(position, LEAST_ESTIMATE)
    verdict = with_control(position, verdict)
    if not back:
        return verdict
    played = positions[-back].lines[-1]
    step = Step(position, played, nearest_best(position, played, verdict), verdicts[back - 1])
    return contrasted(step, milliseconds) if step.exact and step.loss else step.before


def nearest_best(position: Position, played: int, verdict: Verdict) -> Verdict:
    """Of several best lines, the one that shows best what was wrong with `played`."""
    middle = middle_instead(position, played)
    if middle is not None and verdict.exact:
        with suppress(Unproved):
            if prove(position.draw(middle), FOLLOW_MILLISECONDS).value == verdict.value:
                return replace(verdict, best=middle)
    return verdict


def _judge(position: Position, progress: Progress, milliseconds: int, guess_time: float) -> Verdict:
    if proof_time := min(milliseconds, progress.proof_time):
        with suppress(Unproved):
            return prove(position, proof_time)
    guess = estimate(position, guess_time)
    if guess.proved_result is None and progress.result_time:
        with suppress(Unproved):
            return settle(position, min(milliseconds, progress.result_time), guess)
    return guess
