import pytest

from games.referee import thinking


@pytest.fixture
def engine(monkeypatch):
    """The engine's real functions, run in this process."""

    async def ask(milliseconds, function, *args):
        return function(*args, milliseconds=60_000)

    monkeypatch.setattr(thinking, "ask", ask)
