import pytest
from django.test import Client

from tests.support.push import PushService


@pytest.fixture
def service(settings):
    with PushService() as running:
        settings.PUSH_HOSTS = [running.origin]
        yield running


@pytest.fixture
def subscribe(service, db):
    """Gives a user's device, whose `client` is signed in."""

    def subscribed(user, **headers):
        device = service.device()
        device.client = Client(headers=headers)
        device.client.force_login(user)
        assert device.client.post("/notifications/on/", device.fields).status_code == 204
        return device

    return subscribed
