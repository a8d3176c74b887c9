import pytest

from tests.coach.games import PLENTY


@pytest.fixture(autouse=True)
def _time_to_follow_best_play(monkeypatch):
    """On a loaded machine the coach would otherwise say less."""
    for module in ("solver", "contrasts", "reviewing"):
        monkeypatch.setattr(f"games.coach.{module}.FOLLOW_MILLISECONDS", PLENTY)
