"""What the review says of a round that was lost before its last line."""

from django.utils.translation import gettext_lazy as _

from games.coach.review import Cause, Review
from games.coach.verdicts import for_seat

CAUSES = {
    Cause.RESIGNATION: _("%(name)s resigned."),
    Cause.TIMEOUTS: _("%(name)s lost by timing out."),
    Cause.CLOCK: _("%(name)s lost on time."),
    Cause.ABSENCE: _("%(name)s lost by default."),
}
STANDINGS = {
    1: _("With best play, %(name)s was winning."),
    0: _("With best play, the round was a tie."),
    -1: _("With best play, %(name)s was losing anyway."),
    None: _("It is not proved who was winning."),
}


def forfeit_words(review: Review, names: tuple[str, ...]) -> list[str]:
    if review.forfeit is None:
        return []
    seat, sentences = review.forfeit.seat, [CAUSES[review.forfeit.cause]]
    if verdict := review.verdicts.get(review.final.ply):
        proved = verdict.proved_result
        sentences.append(STANDINGS[proved and for_seat(proved, seat)])
    return [sentence % {"name": names[seat]} for sentence in sentences]
