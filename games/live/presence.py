import time

from games.runtime.events import Event

REPEAT_SECONDS = 10
FORGET_SECONDS = 25


class Elsewhere:
    """Which of a match's players are connected to other processes, by their own reports."""

    __slots__ = ("_reports",)

    def __init__(self) -> None:
        self._reports: dict[str, tuple[list[int], float]] = {}

    def hear(self, report: Event) -> None:
        self._reports[report["origin"]] = report["users"], time.monotonic()

    def users(self) -> set[int]:
        """A process that was killed stops reporting, and is forgotten."""
        oldest = time.monotonic() - FORGET_SECONDS
        return {user for users, at in self._reports.values() if at > oldest for user in users}
