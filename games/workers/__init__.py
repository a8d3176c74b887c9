"""Thinking and reading uploads, in other processes so that no move waits. No Django here."""

from games.workers.pool import Pool
from games.workers.queued import Busy, Priority, WorkerLost

__all__ = ["Busy", "Pool", "Priority", "WorkerLost"]
