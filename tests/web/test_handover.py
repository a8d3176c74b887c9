import re
from datetime import timedelta

import pytest
from django.test import Client

from games.queries.state import load
from games.services import accounts, handover
from tests.support import play

pytestmark = pytest.mark.django_db


@pytest.fixture
def seat(client, ada):
    """A guest, their match and the link that moves them."""
    client.force_login(guest := play.guest())
    code = play.start(guest, ada)
    link = re.search(r'value="http://testserver(.+?)"', client.post(f"/m/{code}/move/").text)[1]
    return guest, code, link


def test_opening_the_link_changes_nothing_and_pressing_works_once(seat):
    _, code, link = seat
    phone = Client()
    assert "Take my seat" in phone.get(link).text
    assert "You are watching" in phone.get(f"/m/{code}/").text
    assert "Your turn" in phone.post(link, follow=True).text
    assert (Client().get(link).status_code, Client().post(link).status_code) == (404, 404)


def test_a_link_dies_with_age_a_change_or_the_guests_signing_up(seat, monkeypatch):
    guest, _, link = seat
    assert Client().post(link.replace("/seat/", "/seat/x")).status_code == 404
    with monkeypatch.context() as later:
        later.setattr(handover, "LIFETIME", timedelta(seconds=-1))
        assert Client().post(link).status_code == 404
    accounts.sign_up("127.0.0.1", guest, "Maribel", play.PASSWORD)
    assert Client().post(link).status_code == 404


def test_the_other_devices_guest_keeps_its_matches_and_an_account_is_refused(seat, ada, bo):
    guest, _, link = seat
    phone = Client()
    phone.force_login(bo)
    assert phone.post(link).status_code == 403
    phone.force_login(earlier := play.guest())
    other = play.finished(earlier, ada)
    phone.post(link)
    assert load(other).seat_of(guest.pk) == 0


def test_the_old_device_is_signed_out(client, seat):
    _, code, link = seat
    assert "Your turn" in Client().post(link, follow=True).text
    assert "You are watching" in client.get(f"/m/{code}/").text
