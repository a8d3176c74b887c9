"""The core's tables and their constraints."""

from games.models.call import Call
from games.models.match import Due, Ending, Match, Outcome, Seat, Status
from games.models.modes import Mode
from games.models.outbox import Outgoing
from games.models.presence import Attention, Presence
from games.models.pulse import Pulse
from games.models.round import Line, Round
from games.models.standing import Opponents, Standing, Table
from games.models.user import Block, RemovedName, Renaming, Token, User

__all__ = [
    "Attention",
    "Block",
    "Call",
    "Due",
    "Ending",
    "Line",
    "Match",
    "Mode",
    "Opponents",
    "Outcome",
    "Outgoing",
    "Presence",
    "Pulse",
    "RemovedName",
    "Renaming",
    "Round",
    "Seat",
    "Standing",
    "Status",
    "Table",
    "Token",
    "User",
]
