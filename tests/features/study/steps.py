from django.utils import timezone

from games.coach import codes, diagrams
from games.coach.reviewing import advance
from games.features.study.services import reviews
from tests.coach.games import PLENTY
from tests.support import play


def lost_by_greed(winner, loser, **options):
    """The code of a match in which `loser` took a whole chain at line 16, and lost by it."""
    code = play.start(loser, winner, rows=3, cols=3, **options)
    assert diagrams.GREEDY.first == 0
    play.draw(code, *diagrams.GREEDY.lines)
    return code


def work_through_reviews():
    while review := reviews.take(timezone.now()):
        review.remember(advance(review.round.position, review.progress, PLENTY))
        reviews.store(review)


def turn(position, names):
    return {"lines": codes.encode(map(position.board.named, names.split()))}
