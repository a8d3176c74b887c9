import pytest

from games.operations.audit import differences
from games.referee import thinking
from tests.coach.conftest import _time_to_follow_best_play  # noqa: F401
from tests.coach.games import PLENTY


@pytest.fixture(autouse=True)
def _engine_in_this_process(db, monkeypatch):
    """Afterwards, whatever the coach stored must pass the audit."""

    async def ask(_milliseconds, function, *args):
        return function(*args, milliseconds=PLENTY)

    monkeypatch.setattr(thinking, "ask", ask)
    yield
    assert list(differences()) == []
