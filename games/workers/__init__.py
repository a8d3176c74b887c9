"""Engine work in other processes, so that thinking never delays a move. No Django here."""

from games.workers.pool import Pool
from games.workers.queued import Busy, Priority, WorkerLost

__all__ = ["Busy", "Pool", "Priority", "WorkerLost"]
