"""Many matches played over sockets, with the time from each tap to the opponent's screen."""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Coroutine, Iterable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from random import Random
from typing import Any, TypeVar

import httpx
from websockets.asyncio.client import ClientConnection, connect

from games.rules import Board, Position

T = TypeVar("T")

BOARD = Board(6, 6)
AT_ONCE = 8


@dataclass
class Table:
    """One match, and the seeded round that its players follow."""

    code: str
    tokens: list[str]
    script: Position
    sockets: list[ClientConnection] = field(default_factory=list)
    round: int = 1
    ply: int = 0
    largest_fragment: int = 0

    async def draw(self) -> float:
        """Seconds until the opponent had the line."""
        line, mover = self.script.lines[self.ply], self.script.movers[self.ply]
        began = time.perf_counter()
        await self.sockets[mover].send(
            json.dumps({"round": self.round, "ply": self.ply, "line": line})
        )
        fragment = await _until(self.sockets[1 - mover], f'data-line="{line}" data-drawn')
        took = time.perf_counter() - began
        for socket in [self.sockets[mover], *self.sockets[2:]]:
            await _until(socket, f'data-line="{line}" data-drawn')
        self.ply += 1
        if self.ply < BOARD.line_count:
            self.largest_fragment = max(self.largest_fragment, len(fragment.encode()))
        return took


class Crowd:
    def __init__(self, port: int, http: httpx.AsyncClient | None) -> None:
        """With no `http`, the server is a relay and matches need no setting up."""
        self.port, self.http = port, http
        self.tables: list[Table] = []
        self.rng = Random(1)

    async def call(self, path: str, token: str = "", **body: Any) -> dict[str, Any]:
        assert self.http is not None
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        response = await self.http.post(path, json=body, headers=headers)
        return dict(response.raise_for_status().json())

    async def seat(self, count: int, spectators: int = 0) -> None:
        self.tables += await in_batches(self._open(spectators) for _ in range(count))

    async def scatter(self) -> None:
        """Take each match to a random point of its round, so that rounds end during a run."""

        async def advance(table: Table, ply: int) -> None:
            while table.ply < ply:
                await table.draw()

        await in_batches(advance(t, self.rng.randrange(BOARD.line_count)) for t in self.tables)

    async def play(self, lines_each: int, every: float) -> list[float]:
        """Each match draws on a fixed beat, at its own random offset. Returns every latency."""
        began, latencies = time.perf_counter(), []

        async def keep_time(table: Table, offset: float) -> None:
            for beat in range(lines_each):
                await asyncio.sleep(began + offset + beat * every - time.perf_counter())
                latencies.append(await table.draw())
                if table.ply == BOARD.line_count:
                    await self._next_round(table)

        await asyncio.gather(*(keep_time(t, self.rng.uniform(0, every)) for t in self.tables))
        return latencies

    async def lost_lines(self) -> int:
        """How many matches store something other than what their players saw."""

        async def differs(table: Table) -> bool:
            assert self.http is not None
            stored = (await self.http.get(f"matches/{table.code}")).json()["round"]
            seen = table.round, list(table.script.lines[: table.ply])
            return bool((stored["number"], stored["lines"]) != seen)

        return sum(await in_batches(map(differs, self.tables)))

    async def _open(self, spectators: int) -> Table:
        lines = self.rng.sample(range(BOARD.line_count), BOARD.line_count)
        table = Table(str(self.rng.random()), ["", ""], Position.after(BOARD, lines))
        if self.http:
            table.tokens = [(await self.call("guests"))["token"] for _ in range(2)]
            options = {"mode": "private", "turn_seconds": 3600, "rounds_to_win": 5}
            table.code = (await self.call("matches", table.tokens[0], **options))["id"]
            await self.call(f"matches/{table.code}/join", table.tokens[1])
        for token in table.tokens + [""] * spectators:
            socket = await connect(
                f"ws://127.0.0.1:{self.port}/ws/m/{table.code}/",
                additional_headers={"Authorization": f"Bearer {token}"} if token else None,
                proxy=None,
                ping_interval=None,
                max_queue=None,
            )
            await _until(socket, 'id="table"')
            table.sockets.append(socket)
        return table

    async def _next_round(self, table: Table) -> None:
        table.round, table.ply = table.round + 1, 0
        if self.http:
            await self.call(f"matches/{table.code}/rounds", table.tokens[0])
            for socket in table.sockets:
                await _until(socket, f'data-round="{table.round}"')


@asynccontextmanager
async def crowd_at(port: int, is_relay: bool = False) -> AsyncIterator[Crowd]:
    address = f"http://127.0.0.1:{port}/api/v1/"
    async with httpx.AsyncClient(base_url=address, trust_env=False, timeout=60) as http:
        crowd = Crowd(port, None if is_relay else http)
        try:
            yield crowd
        finally:
            await asyncio.gather(*(s.close() for table in crowd.tables for s in table.sockets))


async def in_batches(work: Iterable[Coroutine[Any, Any, T]]) -> list[T]:
    turns = asyncio.Semaphore(AT_ONCE)

    async def in_turn(job: Coroutine[Any, Any, T]) -> T:
        async with turns:
            return await job

    return await asyncio.gather(*map(in_turn, work))


async def _until(socket: ClientConnection, text: str) -> str:
    async with asyncio.timeout(60):
        while text not in (frame := str(await socket.recv())):
            pass
    return frame
