from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext
from django.utils import translation

from games.features.notifications import keys, notices, push, services, transport
from games.features.notifications.models import PushSubscription
from games.models import Match, Outgoing, User
from games.queries.state import load
from games.rules.match import DAY_SECONDS
from games.services import endings, flow, rooms
from games.services.locking import locked
from tests.features.notifications.steps import deliver, hours_pass, slow
from tests.support import play
from tests.support.presence import at_board, fall_silent

pytestmark = pytest.mark.django_db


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
    at_board(code, bo.pk)
    deliver()
    assert (host.titles, invited.titles) == (["Your match has begun"], ["You are challenged"])


def test_nothing_is_sent_for_a_board_in_sight_or_a_turn_already_taken(subscribe, ada, bo):
    code = slow(ada, bo)
    device = subscribe(bo)
    at_board(code, bo.pk)
    play.draw(code, 0)
    deliver()
    at_board(code, bo.pk, away=True)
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


@pytest.mark.parametrize("status", [429, 406])
def test_throttling_is_waited_out(subscribe, ada, bo, status):
    device = subscribe(bo)
    device.status, device.headers = status, {"Retry-After": "7200"}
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


@pytest.mark.parametrize(("is_still_there", "titles"), [(False, ["Your turn"]), (True, [])])
def test_a_board_that_was_in_sight_just_before_the_turn_only_delays_the_notice(
    subscribe, ada, bo, monkeypatch, is_still_there, titles
):
    code, device = slow(ada, bo), subscribe(bo)
    at_board(code, bo.pk)
    play.draw(code, 0)
    deliver()
    assert device.titles == []
    if not is_still_there:
        fall_silent(code, bo.pk)
    monkeypatch.setattr(push, "SURE_AFTER", timedelta())
    hours_pass(0.01)
    deliver()
    assert (device.titles, Outgoing.objects.filter(kind="your_turn").count()) == (titles, 0)


def test_the_end_of_a_slow_round_and_match_is_told_to_whoever_did_not_see_it(subscribe, ada, bo):
    code = slow(ada, bo)
    winner, loser = subscribe(ada), subscribe(bo)
    play.draw(code, 0, 1)
    endings.resign_round(code, bo.pk)
    at_board(code, bo.pk)
    deliver()
    at_board(code, bo.pk, away=True)
    endings.resign_match(code, bo.pk)
    deliver()
    assert winner.titles == ["You win the round by resignation", "You win the match by resignation"]
    assert loser.titles == ["Ada wins the match by resignation"]


def test_a_round_that_is_played_out_is_told_only_in_a_slow_game(subscribe, ada, bo):
    codes, device = (slow(ada, bo), play.start(ada, bo)), subscribe(bo)
    for code in codes:
        play.draw(code, *play.SEAT_0_WINS)
    deliver()
    (notice,) = device.notices
    assert (notice["tag"], notice["title"][:18]) == (codes[0], "Ada wins the round")


@pytest.mark.parametrize(("arrives", "titles"), [(False, ["Your turn"]), (True, [])])
def test_a_later_round_that_waits_for_its_mover_calls_them(subscribe, ada, bo, arrives, titles):
    code, device = play.start(ada, bo, alternate=False), subscribe(ada)
    play.draw(code, *play.SEAT_0_WINS)
    at_board(code, ada.pk, away=True)
    with locked(code) as state:
        flow.begin_round(state)
        flow.save_change(state)
    assert (state.match.round_number, state.match.due_for) == (2, "arrival")
    if arrives:
        at_board(code, ada.pk)
    deliver()
    assert device.titles == titles


def test_one_token_serves_every_notice_to_a_service_and_names_its_port(subscribe, service, ada, bo):
    devices = subscribe(bo), subscribe(bo)
    for _ in range(2):
        rooms.open_room(ada, play.small(), invited=bo)
        deliver()
    tokens = [headers["Authorization"] for device in devices for headers in device.requests]
    assert (len(tokens), len(set(tokens)), devices[0].claims["aud"]) == (4, 1, service.origin)


@pytest.mark.parametrize(
    ("sender", "contact"),
    [
        ("Dots <dots@school.example.org>", "dots@school.example.org"),
        ("doublecross@localhost", "doublecross@example.com"),
        ("doublecross@dots.localhost", "doublecross@example.com"),
        ("doublecross@Pi.LOCAL", "doublecross@example.com"),
        ("doublecross@127.0.0.1", "doublecross@example.com"),
        ("doublecross@[IPv6:::1]", "doublecross@example.com"),
    ],
)
def test_the_tokens_contact_is_never_a_local_one(subscribe, settings, ada, bo, sender, contact):
    settings.DEFAULT_FROM_EMAIL, device = sender, subscribe(bo)
    rooms.open_room(ada, play.small(), invited=bo)
    deliver()
    assert device.claims["sub"] == f"mailto:{contact}"


@pytest.mark.parametrize(
    ("status", "headers", "body", "logged"),
    [
        (403, {}, b'{"reason":"BadJwtToken"}', "BadJwtToken"),
        (406, {"X-WNS-Error-Description": "Too many"}, b"", "Too many"),
        (500, {}, b"two\nlines" + b"\xff" * 9999, r"two\nlines"),
    ],
    ids=["Apple", "Microsoft", "noise"],
)
def test_a_services_reason_is_logged(subscribe, ada, bo, caplog, status, headers, body, logged):
    device = subscribe(bo)
    device.status, device.headers, device.body = status, headers, body
    rooms.open_room(ada, play.small(), invited=bo)
    deliver()
    (line,) = caplog.messages
    assert (logged in line, f"answered {status}" in line, len(line) < 500) == (True, True, True)
