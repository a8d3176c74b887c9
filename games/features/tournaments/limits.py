from games.runtime.limits import Limit

MAX_ENTRANTS = 200
USUAL_ROUNDS, MAX_ROUNDS = 5, 20
MAX_PAUSE_SECONDS = 7 * 86_400

NEW_TOURNAMENTS = Limit("tournaments", 20, 3600)
