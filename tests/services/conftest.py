import pytest

from games.operations.audit import differences


@pytest.fixture(autouse=True)
def _audited(db):
    """Whatever a service test does, everything derived must still agree with the lines."""
    yield
    assert list(differences()) == []
