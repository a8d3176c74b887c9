from games.runtime.limits import Limit

MAX_BLOCKS = 500
CHALLENGES = Limit("challenges", 60, 600)
