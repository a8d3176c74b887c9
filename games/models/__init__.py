"""Tables and their constraints."""

from games.models.match import Due, Ending, Match, Mode, Outcome, Seat, Status
from games.models.pulse import Pulse
from games.models.round import Line, Round
from games.models.standing import Opponents, Standing, Table
from games.models.user import Block, Token, User

__all__ = [
    "Block",
    "Due",
    "Ending",
    "Line",
    "Match",
    "Mode",
    "Opponents",
    "Outcome",
    "Pulse",
    "Round",
    "Seat",
    "Standing",
    "Status",
    "Table",
    "Token",
    "User",
]
