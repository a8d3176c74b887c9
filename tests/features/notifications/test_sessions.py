"""Push ends with the session that turned it on, however that ends."""

from copy import deepcopy
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.urls import reverse
from django.utils import timezone

from games.features.notifications import browsers, services
from games.features.notifications.models import PushSubscription
from games.models import Outgoing, User
from games.services import removal, rooms
from tests.features.notifications.steps import deliver, hours_pass, slow
from tests.support import play

pytestmark = pytest.mark.django_db

NEW = "quite another phrase"


def challenge(user):
    rooms.open_room(play.guest(), play.small(), invited=User.objects.get(pk=user.pk))


def hears(device, user):
    before = len(device.notices)
    challenge(user)
    deliver()
    return len(device.notices) > before


def wanted(device):
    return device.client.get("/notifications/state/").json()["wanted"]


def sign_in(client, name):
    answer = client.post("/accounts/login/", {"username": name, "password": play.PASSWORD})
    assert answer.status_code == 302


def sign_up(client):
    fields = {"username": "Cy", "password1": NEW, "password2": NEW}
    assert client.post("/accounts/signup/", fields).status_code == 302


def change_password(client):
    fields = {"old_password": play.PASSWORD, "new_password1": NEW, "new_password2": NEW}
    assert client.post(reverse("password"), fields).status_code == 302


def share(client):
    session = client.session
    session.set_expiry(0)
    session.save()


def ban_and_lift(user):
    for banned in (True, False):
        removal.set_banned(user, banned)


ENDINGS = {
    "sign-out": lambda here, elsewhere, user: here.post("/accounts/logout/"),
    "expiry": lambda here, elsewhere, user: Session.objects.update(expire_date=timezone.now()),
    "password": lambda here, elsewhere, user: change_password(elsewhere),
    "sign-outs": lambda here, elsewhere, user: User.objects.update(sign_outs=F("sign_outs") + 1),
    "ban": lambda here, elsewhere, user: ban_and_lift(user),
    "next person": lambda here, elsewhere, user: sign_in(here, "Bo"),
    "shared from now": lambda here, elsewhere, user: share(here),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_nothing_is_sent_once_the_session_has_ended(subscribe, as_user, ada, bo, ending):
    device = subscribe(ada)
    assert (hears(device, ada), wanted(device)) == (True, True)
    challenge(ada)
    ENDINGS[ending](device.client, as_user(ada), ada)
    assert (hears(device, ada), hears(device, bo), wanted(device)) == (False, False, False)
    assert not Outgoing.objects.filter(channel=services.CHANNEL).exists()


def test_signing_in_again_does_not_bring_back_what_ended(subscribe, ada):
    device = subscribe(ada)
    User.objects.update(sign_outs=1)
    sign_in(device.client, "Ada")
    assert (wanted(device), hears(device, ada)) == (False, False)


def test_the_browser_that_changes_the_password_alone_keeps_push(subscribe, ada):
    own, other = subscribe(ada), subscribe(ada)
    del own.client.cookies[browsers.COOKIE]  # a session can outlast it
    change_password(own.client)
    assert (hears(own, ada), wanted(own), other.notices) == (True, True, [])


def test_a_guest_keeps_push_on_signing_up_or_taking_their_matches_to_an_account(subscribe, ada):
    signs_up, signs_in = subscribe(guest := play.guest()), subscribe(play.guest())
    sign_up(signs_up.client)
    sign_in(signs_in.client, "Ada")
    assert (hears(signs_up, guest), hears(signs_in, ada)) == (True, True)
    assert (wanted(signs_up), wanted(signs_in)) == (True, True)


def test_after_a_second_tap_push_is_with_the_session_that_the_browser_has(subscribe, ada):
    device = subscribe(play.guest())
    cookies = deepcopy(device.client.cookies)
    sign_in(device.client, "Ada")
    device.client.cookies = cookies  # the first answer was dropped
    sign_in(device.client, "Ada")
    assert hears(device, ada)
    device.client.post("/accounts/logout/")
    assert not hears(device, ada)


def test_a_shared_computer_is_not_offered_push_and_gets_none(service, as_user, ada, bo):
    client, pages = as_user(ada), (f"/m/{slow(ada, bo)}/", "/notifications/")
    assert all('id="push"' in client.get(path).text for path in pages)
    share(client)
    assert 'href="/notifications/"' not in client.get("/").text
    assert not any('id="push"' in client.get(path).text for path in pages)
    refused = client.post("/notifications/on/", service.device().fields)
    assert (refused.status_code, "shared computer" in refused.json()["detail"]) == (403, True)
    assert not PushSubscription.objects.exists()


def as_release_1_1_left_it(device):
    PushSubscription.objects.filter(endpoint=device.fields["endpoint"]).update(session_key="")
    session = device.client.session
    del session[browsers.WANTED]
    session.save()
    return device


def test_one_without_a_session_is_silent_until_its_owner_opens_a_page_there(subscribe, ada, bo):
    own, taken_over = (as_release_1_1_left_it(subscribe(ada)) for _ in range(2))
    slow(ada, bo)
    taken_over.client.force_login(bo)
    assert not hears(own, ada)
    for device in (own, taken_over):
        device.client.get("/history/")
    assert (hears(own, ada), hears(taken_over, bo), taken_over.notices) == (True, False, [])
    hours_pass(20.1)
    deliver()
    assert own.titles[-1] == "4 hours left to draw"


def test_addresses_are_forgotten_after_their_sessions(subscribe, ada):
    live, ended, waiting, too_old = (subscribe(ada) for _ in range(4))
    ended.client.session.flush()
    as_release_1_1_left_it(too_old)
    PushSubscription.objects.update(created_at=timezone.now() - timedelta(days=366))
    PushSubscription.objects.filter(endpoint=waiting.fields["endpoint"]).update(
        session_key="", created_at=timezone.now()
    )
    services.forget_ended()
    kept = PushSubscription.objects.values_list("endpoint", flat=True)
    assert set(kept) == {live.fields["endpoint"], waiting.fields["endpoint"]}
