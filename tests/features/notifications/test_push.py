from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import timezone, translation

from games.features.notifications import delivery, keys, notices, services, transport
from games.models import Match, Outgoing, PushSubscription, User
from games.queries.state import load
from games.rules.match import DAY_SECONDS
from games.services import endings, outbox, rooms
from tests.support import play

pytestmark = pytest.mark.django_db


def deliver():
    """What the duty does, once the few seconds' grace have passed."""
    due = []
    while message := outbox.claim_next(services.CHANNEL, timezone.now() + services.GRACE):
        due.append(message)
    for message in due:
        if parcel := delivery.prepare(message):
            delivery.conclude(message, parcel, transport.send(parcel))


def hours_pass(hours):
    for model in (Match, Outgoing):
        model.objects.update(due_at=F("due_at") - timedelta(hours=hours))


def slow(first, second):
    return play.start(first, second, turn_seconds=DAY_SECONDS)


def test_a_guest_is_told_of_their_turn_in_a_notice_that_only_they_can_read(subscribe, service, ada):
    code = slow(ada, guest := play.guest())
    device = subscribe(guest)
    play.draw(code, 0)
    deliver()
    assert device.notices == [
        {
            "title": "Your turn",
            "body": "Against Ada",
            "url": f"/m/{code}/",
            "tag": code,
            "waiting": 1,
        }
    ]
    (headers,) = device.requests
    assert (headers["Topic"], headers["Content-Encoding"]) == (code, "aes128gcm")
    assert 0 < int(headers["TTL"]) <= DAY_SECONDS
    assert service.signers == {keys.public_text()}


def test_a_challenge_and_its_beginning_are_told_but_a_withdrawn_one_is_not(subscribe, ada, bo):
    host, invited = subscribe(ada), subscribe(bo)
    withdrawn, code = (rooms.open_room(ada, play.small(), invited=bo).match.code for _ in range(2))
    endings.cancel(withdrawn, ada.pk)
    deliver()
    rooms.join(code, bo)
    invited.client.post(f"/m/{code}/looking/", {"looking": "true"})
    deliver()
    assert (host.titles, invited.titles) == (["Your match has begun"], ["You are challenged"])


def test_nothing_is_sent_for_a_board_in_sight_or_a_turn_already_taken(subscribe, ada, bo):
    code = slow(ada, bo)
    device = subscribe(bo)
    device.client.post(f"/m/{code}/looking/", {"looking": "true"})
    play.draw(code, 0)
    deliver()
    device.client.post(f"/m/{code}/looking/", {"looking": "false"})
    play.draw(code, 1, 4, 5)
    deliver()
    assert device.titles == []
    play.draw(code, 6, 8, 9)
    deliver()
    assert device.titles == ["Your turn"]


def test_one_reminder_comes_before_time_runs_out_even_if_the_deadline_moved(subscribe, ada, bo):
    slow(ada, bo)
    device = subscribe(ada)
    Match.objects.update(due_at=F("due_at") + timedelta(hours=1))
    told = []
    for hours in (19, 1.1, 1, 1):
        hours_pass(hours)
        deliver()
        told.append(len(device.titles))
    assert (told, device.titles) == ([0, 0, 1, 1], ["4 hours left to draw"])


def test_a_notice_is_in_its_recipients_language(subscribe, ada, bo, monkeypatch):
    monkeypatch.setattr(notices, "_", lambda text: f"{translation.get_language()}: {text}")
    device = subscribe(bo, accept_language="es")
    for chosen in ("", "ru"):
        User.objects.filter(pk=bo.pk).update(language=chosen)
        with translation.override("en"):
            rooms.open_room(ada, play.small(), invited=bo)
            deliver()
    assert device.titles == ["es: You are challenged", "ru: You are challenged"]


def test_a_fast_line_costs_no_query_for_push(subscribe, ada, bo):
    code = play.start(ada, bo)
    subscribe(bo)
    state = load(code)
    with CaptureQueriesContext(connection) as queries:
        services.announce_turn(state)
    assert len(queries) == 0


@pytest.mark.parametrize(
    ("status", "subscriptions", "waiting"),
    [(404, 0, 0), (410, 0, 0), (400, 1, 0), (307, 1, 0), (503, 1, 1), (429, 1, 1), (None, 1, 1)],
)
def test_what_each_answer_leads_to(subscribe, ada, bo, monkeypatch, status, subscriptions, waiting):
    device = subscribe(bo)
    device.status = status
    if status is None:
        monkeypatch.setattr(transport, "TIMEOUT_SECONDS", 0.2)
    rooms.open_room(ada, play.small(), invited=bo)
    deliver()
    assert (PushSubscription.objects.count(), Outgoing.objects.count()) == (subscriptions, waiting)
    device.status = 201
    monkeypatch.undo()
    hours_pass(1)
    deliver()
    assert len(device.notices) == waiting


def test_a_429_is_waited_out(subscribe, ada, bo):
    device = subscribe(bo)
    device.status, device.headers = 429, {"Retry-After": "7200"}
    rooms.open_room(ada, play.small(), invited=bo)
    asked = []
    for hours in (0, 1.9, 0.2):
        hours_pass(hours)
        deliver()
        asked.append(len(device.requests))
    assert asked == [1, 1, 2]


def test_signing_out_or_turning_it_off_ends_only_that_browsers_notices(subscribe, ada):
    leaving, tired, staying = (subscribe(ada) for _ in range(3))
    leaving.client.post("/accounts/logout/")
    tired.client.post("/notifications/off/")
    assert PushSubscription.objects.get().endpoint == staying.fields["endpoint"]


def test_a_user_keeps_only_their_newest_browsers(subscribe, ada):
    devices = [subscribe(ada) for _ in range(services.MAX_BROWSERS + 1)]
    kept = PushSubscription.objects.values_list("endpoint", flat=True)
    assert set(kept) == {device.fields["endpoint"] for device in devices[1:]}
