"""The positions that illustrate the rules."""

from games.coach.pictures import pictured

_THREE_SIDES = """
    +-+ +
    | !
    + + +

    + +-+
"""
_FEW_SAFE_LINES = """
    +-+-+ +
          |
    +-+-+ +
    |     |
    + + +-+
        |
    +-+ + +
"""
_CHAIN_AND_LOOP = """
    +-+-+ +-+
    |   | |
    + + + + +
    |   | | |
    +-+-+ + +
          | |
    +-+-+-+ +
"""
THREE_THEN_SIX = """
    +-+-+-+
    !
    +-+-+-+
          |
    +-+-+ +
          |
    +-+-+-+
"""

THIRD_SIDE = pictured(_THREE_SIDES)
FOURTH_SIDE = pictured(_THREE_SIDES, "a2b2")
SAFE_LINES = pictured(_FEW_SAFE_LINES)
RUNS = pictured(_CHAIN_AND_LOOP)
OFFERED = pictured(THREE_THEN_SIX)
GREEDY = pictured(THREE_THEN_SIX, "b1b2 c1c2 d1d2 a2a3 b2b3 c2c3 c3d3 c3c4 b3b4 a3a4")
DECLINED = pictured(THREE_THEN_SIX, "b1b2 d1d2")
REWARDED = pictured(THREE_THEN_SIX, "b1b2 d1d2 c1c2 a2a3 b2b3 c2c3 c3d3 c3c4 b3b4 a3a4")
