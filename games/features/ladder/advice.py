"""The lesson for the mistake that cost most in a run of losses."""

from dataclasses import dataclass

from games.coach.lessons import LESSONS, Lesson
from games.features.ladder import queries
from games.features.study.models import StoredReview
from games.features.study.queries import lesson_for_round, solved_keys
from games.features.study.services import reviews
from games.models import Round
from games.queries import duels

MOST_ROUNDS = 3


@dataclass(frozen=True, slots=True)
class NextLesson:
    """Without a `round`, no mistake was proved, and the lesson is the next of the course."""

    lesson: Lesson
    round: Round | None = None
    ply: int = 0
    boxes: int = 0


def ask_for_reviews(duel: duels.Duel) -> None:
    for round_, _seat in _lost_rounds(duel):
        reviews.request(round_, duel.own.user_id)


def after(duel: duels.Duel) -> NextLesson | None:
    """None while a round has yet to give up its mistakes."""
    found = []
    for round_, seat in _lost_rounds(duel):
        if it := lesson_for_round(round_, seat):
            found.append(NextLesson(it.lesson, round_, it.ply, it.boxes))
        elif StoredReview.objects.filter(round=round_, due_at__isnull=False).exists():
            return None
    solved = solved_keys(duel.own.user_id)
    upcoming = next((it for it in LESSONS if it.key not in solved), LESSONS[-1])
    return max(found, key=lambda it: it.boxes, default=NextLesson(upcoming))


def _lost_rounds(duel: duels.Duel) -> list[tuple[Round, int]]:
    """The latest of them, each with the player's seat."""
    lost = [
        (round_, it.own.number)
        for it in queries.losses_in_a_row(duel) or [duel]
        for round_ in it.match.rounds.filter(winner=1 - it.own.number).order_by("-number")
        if round_.ply
    ]
    return lost[:MOST_ROUNDS]
