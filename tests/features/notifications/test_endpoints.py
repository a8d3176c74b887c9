"""Which addresses are taken. Nothing here connects to any of them."""

import pytest

from games.features.notifications.endpoints import is_allowed
from games.features.notifications.models import PushSubscription
from tests.support.push import Device


@pytest.mark.parametrize(
    ("endpoint", "allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a:b-c_d", True),
        ("https://jmt17.google.com/fcm/send/a:b-c_d", True),
        ("https://sites.google.com/fcm/send/a", False),
        ("https://updates.push.services.mozilla.com/wpush/v2/abc", True),
        ("https://web.push.apple.com/abc", True),
        ("https://wns2-par02p.notify.windows.com/w/?token=a%2bb", True),
        ("https://push.school.example/abc", True),
        ("http://push.school.example/abc", False),
        ("https://push.school.example:8443/abc", False),
        ("https://push.school.example.other.example/abc", False),
        ("https://push.school.example@other.example/abc", False),
        ("https://other.example/push.school.example/", False),
        ("https://push.school.example/a b", False),
        ("https://push.school.example/a\r\n", False),
        ("", False),
    ],
)
def test_only_known_and_listed_hosts_are_allowed(settings, endpoint, allowed):
    settings.PUSH_HOSTS = ["push.school.example"]
    assert is_allowed(endpoint) == allowed


@pytest.mark.django_db
def test_an_unlisted_service_or_a_bad_key_is_refused_with_a_reason(client, service, settings):
    good = Device(f"{service.origin}/send/a").fields
    for bad in ({"p256dh": "A" * 87}, {"auth": "é" * 22}, {"endpoint": good["endpoint"] * 999}):
        assert client.post("/notifications/on/", good | bad).status_code == 422
    settings.PUSH_HOSTS = []
    assert "does not send to" in client.post("/notifications/on/", good).json()["detail"]
    assert not PushSubscription.objects.exists()
