"""Engine work in other processes, so that thinking never delays a move. No Django here."""

from games.workers.pool import Busy, Pool, Priority, WorkerLost

__all__ = ["Busy", "Pool", "Priority", "WorkerLost"]
