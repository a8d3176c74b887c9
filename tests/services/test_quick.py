from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Block, Match, Presence
from games.queries.state import load
from games.runtime import refusals
from games.services import quick
from games.services.options import Options
from tests.support import play
from tests.support.presence import fall_silent, leave_board


def seek(user, **options):
    return quick.seek(user, Options(**options)).match


def settled(name, rating):
    return play.account(name, rating=rating, deviation=50)


def test_two_waiters_are_paired_and_asking_again_gives_the_same_match(ada, bo):
    waiting = seek(ada)
    assert (seek(ada).code, seek(ada).status) == (waiting.code, "waiting")
    paired = seek(bo)
    assert (paired.code, paired.status, paired.rated) == (waiting.code, "playing", True)
    assert seek(ada).code == seek(bo).code == waiting.code


def test_a_match_with_a_guest_is_not_rated(ada):
    seek(ada)
    assert not seek(play.guest()).rated


@pytest.mark.parametrize(
    "reason", ["stopped asking", "silent", "closed the tab", "blocked", "other size"]
)
def test_a_waiter_is_passed_over(ada, bo, reason):
    code = seek(ada, rows=5 if reason == "other size" else 6).code
    if reason == "stopped asking":
        Presence.objects.update(until=timezone.now())
    elif reason == "silent":
        fall_silent(code, ada.pk)
    elif reason == "closed the tab":
        leave_board(code, ada.pk)
    elif reason == "blocked":
        Block.objects.create(blocker=ada, blocked=bo)
    assert seek(bo).status == "waiting"


def test_a_waiter_who_comes_back_is_moved_to_whoever_waits_now(ada, bo):
    own = seek(ada).code
    leave_board(own, ada.pk)
    other = seek(bo).code
    assert quick.keep_waiting(own, ada.pk).match.code == other
    assert (load(own).match.status, load(own).match.moved_to) == ("cancelled", other)


def test_the_closest_rating_is_preferred(db):
    seek(settled("Far", 1340))
    near = seek(settled("Near", 1600))
    assert seek(settled("Me", 1500)).code == near.code


def test_the_window_widens_with_waiting(db):
    weak, strong = settled("Weak", 1000), settled("Strong", 2200)
    assert [seek(weak).status, seek(strong).status] == ["waiting", "waiting"]
    Match.objects.update(created_at=timezone.now() - timedelta(minutes=1))
    assert seek(weak).status == "playing"


def test_bots_do_not_join_the_queue(db):
    with pytest.raises(refusals.Forbidden):
        seek(play.account("Machine", is_bot=True))
