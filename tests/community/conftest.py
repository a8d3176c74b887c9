import pytest
from django.test import Client

from games.operations.audit import differences
from games.services import tokens


@pytest.fixture
def audited(db):
    yield
    assert list(differences()) == []


@pytest.fixture
def as_user(db):
    """A browser signed in as this user, or a stranger's."""

    def client_of(user=None):
        client = Client()
        if user:
            client.force_login(user)
        return client

    return client_of


@pytest.fixture
def api(db):
    def call(user, path, **body):
        method, _, path = path.partition(" ")
        headers = {"Authorization": f"Bearer {tokens.issue(user)}"} if user else {}
        if method == "GET":
            return Client().get(f"/api/v1/{path}", headers=headers)
        return Client().post(f"/api/v1/{path}", body, "application/json", headers=headers)

    return call
