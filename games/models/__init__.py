"""Tables and their constraints."""

from games.models.archive import BatchGame, Fate, ImportBatch, ImportedGame
from games.models.classes import Card, Classroom, Homework, Member, Task, TaskKind, Try
from games.models.match import Due, Ending, Match, Outcome, Seat, Status
from games.models.moderation import Renaming, Report, StaffAction
from games.models.modes import Mode
from games.models.notifications import PushSubscription
from games.models.outbox import Outgoing
from games.models.pulse import Pulse
from games.models.puzzles import PuzzleDay, PuzzleRating, PuzzleTry, SolverRating
from games.models.round import Line, Round
from games.models.standing import Opponents, Standing, Table
from games.models.study import Solved, StoredReview
from games.models.thought import Thought
from games.models.tournaments import Attendance, ClubNight, Entrant, Format, Pairing, Tournament
from games.models.user import Block, RemovedName, Token, User

__all__ = [
    "Attendance",
    "BatchGame",
    "Block",
    "Card",
    "Classroom",
    "ClubNight",
    "Due",
    "Ending",
    "Entrant",
    "Fate",
    "Format",
    "Homework",
    "ImportBatch",
    "ImportedGame",
    "Line",
    "Match",
    "Member",
    "Mode",
    "Opponents",
    "Outcome",
    "Outgoing",
    "Pairing",
    "Pulse",
    "PushSubscription",
    "PuzzleDay",
    "PuzzleRating",
    "PuzzleTry",
    "RemovedName",
    "Renaming",
    "Report",
    "Round",
    "Seat",
    "Solved",
    "SolverRating",
    "StaffAction",
    "Standing",
    "Status",
    "StoredReview",
    "Table",
    "Task",
    "TaskKind",
    "Thought",
    "Token",
    "Tournament",
    "Try",
    "User",
]
