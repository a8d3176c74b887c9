from random import Random

import pytest

from games.display.faces import face
from games.engine import matching
from games.engine.levels import LEVELS, RATINGS


@pytest.mark.parametrize("equal", ["beginner", "practice", "club", "expert", "champion"])
def test_following_the_suggestion_soon_gives_even_games(equal):
    dice, results = Random(1), []
    for _ in range(200):
        level = matching.even_level(results[-30:])
        chance = 1 / (1 + 10 ** ((RATINGS[level] - RATINGS[equal]) / 400))
        results.append((level, float(dice.random() < chance)))
    later = [score for _level, score in results[30:]]
    assert 0.35 < sum(later) / len(later) < 0.65


def test_a_win_leads_at_least_one_rung_up():
    assert matching.level_after_win("club", "beginner") == LEVELS[LEVELS.index("club") + 1]
    assert matching.level_after_win("beginner", "club") == "club"
    assert matching.level_after_win("master", "master") is None


def test_every_level_has_a_face_of_its_own():
    assert len(set(map(face, LEVELS))) == len(LEVELS)


@pytest.mark.parametrize("level", LEVELS[:-1])
def test_a_rung_that_was_just_beaten_is_not_suggested_again(level):
    results = [(level, 0.0)] * 9 + [(level, 1.0)]
    assert LEVELS.index(matching.even_level(results)) > LEVELS.index(level)
