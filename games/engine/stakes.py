"""What the value of the rest of the board means for the result, given the score and the offer."""

from typing import NamedTuple

from games.engine.chances import sign
from games.engine.offer import Offer


class Stakes(NamedTuple):
    """`lead` is the mover's boxes so far minus the opponent's. Outcomes are 1, 0 and -1."""

    lead: int
    offer: Offer

    def by_taking(self, rest_value: int) -> int:
        return sign(self.lead + self.offer.boxes + rest_value)

    def by_declining(self, rest_value: int) -> int:
        if self.offer.handout is None:
            return -1
        return sign(self.lead + self.offer.boxes - 2 * self.offer.handout.boxes - rest_value)

    def secured(self, lower: int, upper: int) -> int:
        """The outcome that the mover is sure of, while the rest is worth `lower` to `upper`."""
        return max(self.by_taking(lower), self.by_declining(upper))

    def open_questions(self, lower: int, upper: int) -> list[int]:
        """The values that the rest may or may not reach, on which a better outcome depends."""
        secured = self.secured(lower, upper)
        return [
            value
            for value in range(lower + 2, upper + 1, 2)
            if self.by_taking(value) > max(secured, self.by_taking(value - 2))
            or self.by_declining(value - 2) > max(secured, self.by_declining(value))
        ]

    def safe_guess(self, guess: float, lower: int, upper: int) -> float:
        """The nearest value within the bounds at which the better play is also the surer one."""
        if self.offer.handout:
            taking, declining = self.by_taking(lower), self.by_declining(upper)
            if taking > declining:
                guess = max(guess, -self.offer.handout.boxes)
            elif declining > taking:
                guess = min(guess, -self.offer.handout.boxes - 1)
        return min(max(guess, lower), upper)
