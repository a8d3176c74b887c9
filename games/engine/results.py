"""Proving who wins, which takes fewer questions than proving by how much."""

from games.engine.clock import Clock
from games.engine.proof import OutOfTime, Proof
from games.engine.stakes import Stakes

# With so many moves tried alone, a proof that runs out of time still says which to avoid.
FAVOURITES_TRIED = 4


class ResultProof:
    """`hopes` are the root's moves, likeliest first, less those proved to miss what was asked."""

    def __init__(self, proof: Proof, stakes: Stakes, hopes: list[int]) -> None:
        self.proof, self.stakes, self.hopes = proof, stakes, hopes

    @property
    def outcome(self) -> int:
        """What the mover is sure of so far."""
        return self.stakes.secured(self.proof.lower, self.proof.upper)

    def complete(self, clock: Clock, guess: float = 0) -> bool:
        """Returns whether the outcome was proved in time."""
        try:
            # If the favourite reaches a win that is expected, nobody need ask about a tie.
            if expected := [value for value in self._questions() if value - 1 < guess]:
                self.proof.reaches(expected[-1], clock, self.hopes[0])
            while questions := self._questions():
                self._ask(questions[0], clock)
        except OutOfTime:
            return False
        return True

    def _questions(self) -> list[int]:
        return self.stakes.open_questions(self.proof.lower, self.proof.upper)

    def _ask(self, target: int, clock: Clock) -> None:
        hopes = self.hopes
        for place, move in enumerate(hopes[:FAVOURITES_TRIED]):
            self.hopes = hopes[place:]
            if self.proof.reaches(target, clock, move):
                return
        if self.proof.reaches(target, clock) and self.proof.move is not None:
            hopes = [self.proof.move, *(move for move in hopes if move != self.proof.move)]
        self.hopes = hopes
