"""Moves on their way from sockets to the database.

SQLite has one writer. Moves that arrive while it is busy share its next commit, so a backlog
clears faster the longer it is.
"""

import asyncio

from games.runtime import threads
from games.services import lines

MOST_IN_A_COMMIT = 20
# Once moves are sharing commits, a short wait for more saves far more time than it takes.
GATHER_SECONDS = 0.006


class Committer:
    def __init__(self) -> None:
        self._waiting: dict[asyncio.Future[None], lines.Move] = {}
        self._work: asyncio.Task[None] | None = None

    async def store(self, move: lines.Move) -> None:
        """Returns once the move is committed, or raises what `lines.draw` would."""
        if not threads.ONE_WRITER:
            await threads.write(lines.draw, *move)
            return
        outcome = asyncio.get_running_loop().create_future()
        self._waiting[outcome] = move
        if self._work is None or self._work.done():
            self._work = asyncio.create_task(self._store_waiting())
        await outcome

    async def _store_waiting(self) -> None:
        while outcomes := list(self._waiting)[:MOST_IN_A_COMMIT]:
            moves = [self._waiting.pop(outcome) for outcome in outcomes]
            try:
                errors = await threads.write(lines.draw_together, moves)
            except Exception as trouble:
                errors = [trouble] * len(moves)
            for outcome, error in zip(outcomes, errors, strict=True):
                _settle(outcome, error)
            if len(moves) > 1 and len(self._waiting) < MOST_IN_A_COMMIT // 2:
                await asyncio.sleep(GATHER_SECONDS)


def _settle(outcome: asyncio.Future[None], error: Exception | None) -> None:
    if outcome.cancelled():
        return
    if error:
        outcome.set_exception(error)
    else:
        outcome.set_result(None)


committer = Committer()
