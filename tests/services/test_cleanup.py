from datetime import timedelta

from django.utils import timezone

from games.models import Match, User
from games.queries.state import load
from games.services import expiry, quick, rooms, tokens
from games.services.cleanup import clean_up
from games.services.options import Options
from tests.support import play


def test_idle_guests_and_unjoined_rooms_go_and_everything_played_stays(ada):
    idle, host, veteran = play.guest(), play.guest(), play.guest()
    tokens.issue(idle)
    unjoined, played = rooms.open_room(host, Options()).match.code, play.finished(veteran, ada)
    clean_up(timezone.now())
    assert (User.objects.count(), Match.objects.count()) == (4, 2)

    later = timezone.now() + timedelta(days=8)
    expiry.abandon_idle(unjoined, later)
    clean_up(later)
    assert set(User.objects.all()) == {ada, veteran}
    assert [match.code for match in Match.objects.all()] == [played]


def test_a_quick_match_whose_waiter_left_is_closed(ada):
    code = quick.seek(ada, Options()).match.code
    clean_up(timezone.now() + timedelta(minutes=11))
    assert load(code).match.status == "cancelled"
