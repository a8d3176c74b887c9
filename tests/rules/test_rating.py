import pytest

from games.rules.rating import Rating, close_enough, rate


def test_glickmans_worked_example():
    results = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    after = rate(Rating(1500, 200, 0.06), results)
    # The paper rounds each step, which moves its last digit.
    assert after.value == pytest.approx(1464.06, abs=0.02)
    assert after.deviation == pytest.approx(151.52, abs=0.01)
    assert after.volatility == pytest.approx(0.05999, abs=0.00001)


def test_provisional_until_the_deviation_is_under_110():
    assert Rating() == Rating(1500, 500)
    assert Rating(deviation=110).is_provisional
    assert not Rating(deviation=109.9).is_provisional


def test_the_pairing_window_widens_with_waiting():
    strong, weak = Rating(2000, 60), Rating(1400, 60)
    assert not close_enough(strong, weak, 0)
    assert close_enough(strong, weak, 20)
    assert close_enough(Rating(), strong, 0)
