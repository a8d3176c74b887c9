"""What sockets' visits leave in the table."""

from datetime import timedelta
from unittest.mock import patch

import pytest
from django.utils import timezone

from games.live import presence
from games.models import Presence
from games.runtime.refusals import StorageTrouble
from games.services import presence as stored
from games.services import removal
from tests.support.threads import on_this_thread

PLACE = "tournament:1"
keep_up = on_this_thread(presence.keep_up)


@pytest.fixture
def tab(ada):
    visits = []

    def open_tab(is_program=False):
        visits.append(presence.Visit(is_program))
        visits[-1].begin(PLACE, ada.pk)
        return visits[-1]

    yield open_tab
    for visit in visits:
        visit.end()
    keep_up()


def later(time):
    return patch.object(timezone, "now", return_value=timezone.now() + time)


def attention():
    keep_up()
    return list(Presence.objects.here().values_list("attention", flat=True))


def test_the_most_attentive_tab_counts_until_the_last_one_closes(tab):
    one, other = tab(), tab()
    one.hear(is_hidden=True)
    assert attention() == ["looking"]
    other.end()
    assert attention() == ["hidden"]
    one.end()
    assert attention() == []


def test_a_page_that_stops_pinging_is_silent_and_a_program_is_not(tab):
    page = tab()
    page.hear(is_ping=True)
    with later(presence.SILENT_AFTER + timedelta(seconds=1)):
        assert attention() == ["silent"]
        page.hear(is_ping=True)
        assert attention() == ["looking"]
    page.end()
    tab(is_program=True).hear(is_ping=True)
    with later(2 * presence.SILENT_AFTER):
        assert attention() == ["program"]


def test_pings_write_nothing(tab, django_assert_num_queries):
    with later(timedelta()):
        page = tab()
        keep_up()
        with django_assert_num_queries(0):
            page.hear(is_ping=True)
            keep_up()


def test_the_players_of_a_server_that_died_are_gone_once_its_lease_ends(tab):
    tab()
    keep_up()
    with later(stored.LEASE):
        assert attention() == []
        on_this_thread(presence.renew)()
        assert attention() == ["looking"]


def test_a_change_during_an_outage_is_stored_after_it(tab):
    with patch.object(stored, "store", side_effect=StorageTrouble):
        tab()
        assert attention() == []
    assert attention() == ["looking"]


def test_a_user_who_is_deleted_meanwhile_holds_nobody_up(tab, ada, bo):
    tab()
    (other := presence.Visit(False)).begin(PLACE, bo.pk)
    removal.delete_user(ada)
    assert attention() == ["looking"]
    other.end()
