"""Where features join in a write. Each list is filled once, at start-up."""

from collections.abc import Callable
from datetime import datetime

from games.models import User
from games.queries.state import MatchState

# Inside the transaction in which a player is invited, a match begins, or the turn passes.
invited: list[Callable[[MatchState], None]] = []
match_began: list[Callable[[MatchState], None]] = []
turn_began: list[Callable[[MatchState], None]] = []
# Inside the transaction that ends a round, if the match goes on.
round_ended: list[Callable[[MatchState], None]] = []
# Inside the transaction that ends a match, however it ended.
match_ended: list[Callable[[MatchState], None]] = []
# Inside the transaction that gives back an outage, with its beginning and its end.
time_lost: list[Callable[[datetime, datetime], None]] = []
# Before a user becomes a bot or is deleted: they stop playing with people.
user_withdraws: list[Callable[[User], None]] = []
# Inside the transaction that deletes a user, for whatever `on_delete` cannot say.
user_deleted: list[Callable[[User], None]] = []
