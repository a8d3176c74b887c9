"""Players who retry through any fault, and note every line that the site acknowledged."""

import asyncio
import json
import re
import ssl
import time
from dataclasses import dataclass, field
from random import Random
from typing import Any

import httpx
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

from games.rules import Board, Position
from tests.support.processes import Site

BOARD = Board(3, 3)
# These players never think this long, so a line drawn by the clock means time lost to a fault.
CLOCK_SECONDS = 12
PATIENCE_SECONDS = 3

TLS = ssl.create_default_context()  # unused, but slow to make for each client

Json = dict[str, Any]
OPTIONS: Json = {
    "rows": BOARD.rows,
    "cols": BOARD.cols,
    "rounds_to_win": 2,
    "turn_seconds": CLOCK_SECONDS,
}


@dataclass
class Ledger:
    codes: list[str] = field(default_factory=list)
    acknowledged: set[tuple[str, int, int, int]] = field(default_factory=set)
    sockets: set[ClientConnection] = field(default_factory=set)
    problems: list[str] = field(default_factory=list)
    # By match, round and ply: when a line was first sent, and first shown.
    sent_at: dict[tuple[str, int, int], float] = field(default_factory=dict)
    seen_at: dict[tuple[str, int, int], float] = field(default_factory=dict)
    # When each site last left a call unanswered.
    silent: dict[Site, float] = field(default_factory=dict)

    def acknowledge(self, code: str, round_number: int, ply: int, line: int) -> None:
        self.acknowledged.add((code, round_number, ply, line))
        self.seen_at.setdefault((code, round_number, ply), time.monotonic())


class Match:
    def __init__(self, sites: list[Site], ledger: Ledger, rng: Random) -> None:
        self.sites, self.ledger, self.rng = sites, ledger, rng
        self.http = httpx.AsyncClient(trust_env=False, timeout=PATIENCE_SECONDS, verify=TLS)
        self.sockets: dict[int, ClientConnection] = {}
        self.connected_to: dict[int, Site] = {}

    async def play(self, against_computer: bool, more: Json | None = None) -> None:
        """`more` are further options, such as seats or a game clock."""
        options = OPTIONS | {"mode": "computer" if against_computer else "private"} | (more or {})
        async with self.http:
            await self._make_guests((more or {}).get("seats", 2))
            self.code = (await self._call("POST", "matches", 0, options | {"level": "master"}))[
                "id"
            ]
            for seat in range(1, 1 if against_computer else len(self.tokens)):
                await self._call("POST", f"matches/{self.code}/join", seat)
            await self._play_out()

    async def play_tournament(self) -> None:
        """A Swiss of five, so that somebody has a bye."""
        options = OPTIONS | {"format": "swiss", "rounds": 2, "pause_seconds": 0, "rounds_to_win": 1}
        async with self.http:
            await self._make_guests(5)
            path = f"tournaments/{(await self._call('POST', 'tournaments', 0, options))['id']}"
            tokens = {f"Entrant {index}": token for index, token in enumerate(self.tokens)}
            for index, name in enumerate(tokens):
                await self._call("POST", f"{path}/join", index, {"name": name})
            await self._call("POST", f"{path}/start", 0)
            boards: dict[str, asyncio.Task[None]] = {}
            while (event := await self._call("GET", path))["status"] != "finished":
                for pairing in event["pairings"]:
                    if (code := pairing["match"]) and code not in boards:
                        seated = [tokens[name] for name in pairing["players"]]
                        board = Match(self.sites, self.ledger, self.rng)._take_over(code, seated)
                        boards[code] = asyncio.create_task(board)
                await asyncio.sleep(0.5)
            await asyncio.gather(*boards.values())
            if len(boards) != 4 or sum(it["score"] for it in event["entrants"]) != 6:
                self.ledger.problems.append(f"{path} ended as {event}")

    async def _take_over(self, code: str, tokens: list[str]) -> None:
        self.code, self.tokens = code, tokens
        async with self.http:
            await self._play_out()

    async def _make_guests(self, count: int) -> None:
        self.tokens = [(await self._call("POST", "guests"))["token"] for _ in range(count)]

    async def _play_out(self) -> None:
        self.ledger.codes.append(self.code)
        path = f"matches/{self.code}"
        while True:
            match = await self._call("GET", path)
            round_ = match["round"]
            for ply, line in enumerate(round_["lines"]):  # shown to a player, so acknowledged
                self.ledger.acknowledge(self.code, round_["number"], ply, line)
            if round_["status"] == "finished" and len(round_["lines"]) < BOARD.line_count:
                self.ledger.problems.append(f"{self.code} had a round cut short")
            if match["status"] != "playing":
                break
            # Thinking comes before the move, so that a move is often sent into a fault.
            await asyncio.sleep(self.rng.uniform(0.1, 0.6))
            if round_["status"] == "finished":
                await self._call("POST", f"{path}/rounds", 0)
            elif not match["players"][round_["turn"]]["level"]:
                await self._draw(round_)
        if match["status"] != "finished":
            self.ledger.problems.append(f"{self.code} ended as {match['status']}")
        for seat in list(self.sockets):
            self._hang_up(seat)

    async def _draw(self, round_: Json) -> None:
        """Some moves go twice, as from a client that heard no answer."""
        seat, ply = round_["turn"], len(round_["lines"])
        line = self.rng.choice(Position.after(BOARD, round_["lines"]).undrawn)
        self.ledger.sent_at.setdefault((self.code, round_["number"], ply), time.monotonic())
        move = json.dumps({"round": round_["number"], "ply": ply, "line": line})
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                socket = await self._socket(seat)
                await socket.send(move)
                if self.rng.random() < 0.1:
                    await socket.send(move)
                await self._hear_line(socket, round_["number"], line)
            self.ledger.acknowledge(self.code, round_["number"], ply, line)
        except (OSError, WebSocketException) as error:
            if isinstance(error, TimeoutError):
                self.ledger.silent[self.connected_to[seat]] = time.monotonic()
            self._hang_up(seat)

    async def _hear_line(self, socket: ClientConnection, round_number: int, line: int) -> None:
        """The frame of this round, or of its end, that shows the line as drawn."""
        ours = re.compile(f'data-round="{round_number}"|Round {round_number}\\s+· ')
        while True:
            frame = str(await socket.recv())
            if f'data-line="{line}" data-drawn' in frame and ours.search(frame):
                return

    async def _socket(self, seat: int) -> ClientConnection:
        if seat not in self.sockets:
            self.connected_to[seat] = site = self._site()
            self.sockets[seat] = await connect(
                f"ws://127.0.0.1:{site.port}/ws/m/{self.code}/",
                additional_headers={"Authorization": f"Bearer {self.tokens[seat]}"},
                proxy=None,
                max_queue=None,
            )
            self.ledger.sockets.add(self.sockets[seat])
        return self.sockets[seat]

    def _site(self) -> Site:
        """Like a proxy, keep away from one that has just been silent: the others run the clocks."""
        lately = time.monotonic() - CLOCK_SECONDS
        answering = [it for it in self.sites if self.ledger.silent.get(it, lately) <= lately]
        return self.rng.choice(answering or [min(self.sites, key=self.ledger.silent.__getitem__)])

    def _hang_up(self, seat: int) -> None:
        if socket := self.sockets.pop(seat, None):
            self.ledger.sockets.discard(socket)
            socket.transport.abort()

    async def _call(
        self, method: str, path: str, seat: int | None = None, body: Json | None = None
    ) -> Json:
        headers = {} if seat is None else {"Authorization": f"Bearer {self.tokens[seat]}"}
        while True:
            address = f"{(site := self._site()).url}/api/v1/{path}"
            try:
                response = await self.http.request(method, address, json=body, headers=headers)
            except httpx.TransportError:
                self.ledger.silent[site] = time.monotonic()
            else:
                if response.status_code != 503:
                    return dict(response.raise_for_status().json())
            await asyncio.sleep(0.2)
