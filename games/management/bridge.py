"""Plays a bot account's matches with any program that speaks the engine protocol."""

import json
import subprocess
import time
from collections.abc import Callable
from http.client import HTTPException
from threading import Timer
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

from games.rules import Board, Start
from games.rules.clock import OPENING_SECONDS

SILENCE_SECONDS = 45  # three missed pings
ENGINE_START_SECONDS = 600
ENGINE_GRACE_SECONDS = 10
LONGEST_RETRY_SECONDS = 15

Json = dict[str, Any]


class BridgeError(Exception):
    """Something that trying again will not mend."""


class Engine:
    def __init__(self, process: subprocess.Popen[str]) -> None:
        self.process = process

    def choose(self, board: Board, lines: list[int], milliseconds: int, grace: float) -> int:
        assert self.process.stdin
        assert self.process.stdout
        watchdog = Timer(milliseconds / 1000 + grace, self.process.kill)
        watchdog.start()
        try:
            print(board.rows, board.cols, milliseconds, *lines, file=self.process.stdin, flush=True)
            answer = self.process.stdout.readline(1000)
        except BrokenPipeError:
            answer = ""
        finally:
            watchdog.cancel()
        if not answer:
            raise BridgeError("The engine stopped, or did not answer in time.")
        free = {str(line) for line in range(board.line_count) if line not in lines}
        if (line := answer.strip().partition(" ")[0]) not in free:
            raise BridgeError(f"The engine answered {answer.strip()!r}, which is no free line.")
        return int(line)


def budget(match: Json, lines_left: int) -> int:
    """The most milliseconds that the match's clock leaves for this line."""
    if not (banks := match["round"].get("time_left")):
        return int(match["turn_seconds"] or 86_400) * 250
    bank = banks[match["you"]]
    # It may have to draw every line that is left, and each needs time to reach the site.
    share = bank // (lines_left + 1) + match["clock"]["increment"] * 500
    return max(1, int(min(share, bank // 4, OPENING_SECONDS * 250)))


class Bridge:
    def __init__(
        self, site: str, token: str, engine: Engine, milliseconds: int, say: Callable[[str], None]
    ) -> None:
        self.api, self.token = f"{site.rstrip('/')}/api/v1/", token
        self.engine, self.milliseconds, self.say = engine, milliseconds, say
        self.failures = 0

    def run(self) -> None:
        """Each connection begins with every open match, so connecting again mends any gap."""
        self.engine.choose(Board(2, 2), [], 10, ENGINE_START_SECONDS)  # it may have to compile
        while True:
            try:
                with self._open("events") as stream:
                    for line in stream:
                        self._hear(json.loads(line))
            except HTTPError as error:
                if error.code == 401:
                    raise BridgeError("The site does not accept this token.") from None
                if error.code < 500 and error.code != 429:
                    raise BridgeError(f"{self.api} is no Doublecross API: {error}.") from None
                self.say(f"The site is busy ({error}). Trying again.")
            except (OSError, HTTPException, ValueError) as error:
                self.say(f"Cannot reach the site ({error}). Trying again.")
            time.sleep(min(0.5 * 2**self.failures, LONGEST_RETRY_SECONDS))
            self.failures = min(self.failures + 1, 10)

    def _hear(self, event: Json) -> None:
        if event["type"] == "ready":
            if not event["account"]["bot"]:
                raise BridgeError("This is not a bot account. Make it one at /accounts/tokens/.")
            self._send("account/plays", plays=["quick_start", "game_clock"])
            self.say(f"Online as {event['account']['name']}.")
        elif event["type"] == "ping":
            self.failures = 0
        elif event["type"] == "challenge":
            self._post(event["match"], "join")
        elif event["type"] == "match" and event["match"]["status"] == "playing":
            self._play(event["match"])
        elif event["type"] == "match" and event["match"]["status"] == "finished":
            match = event["match"]
            verb = {None: "Drew", match["you"]: "Won"}.get(match["winner"], "Lost")
            self.say(f"{verb} {match['id']}.")

    def _play(self, match: Json) -> None:
        round_ = match["round"]
        if round_["status"] == "finished":
            # A person goes on when they are ready.
            if all(player["bot"] or player["level"] for player in match["players"]):
                self._post(match, "rounds")
        elif round_["turn"] == match["you"]:
            board = Board(match["rows"], match["cols"])
            border = board.border(Start(match["start"]))
            lines = [line for line in range(board.line_count) if border >> line & 1]
            lines = round_.get("given", lines) + round_["lines"]
            milliseconds = min(self.milliseconds, budget(match, board.line_count - len(lines)))
            line = self.engine.choose(board, lines, milliseconds, ENGINE_GRACE_SECONDS)
            self._post(match, "lines", round=round_["number"], ply=len(round_["lines"]), line=line)

    def _post(self, match: Json, action: str, **body: int) -> None:
        self._send(f"matches/{match['id']}/{action}", **body)

    def _send(self, path: str, **body: object) -> None:
        try:
            self._open(path, json.dumps(body).encode()).close()
        except HTTPError as error:
            if error.code not in (403, 404, 409):  # the match moved on: the stream will say how
                raise

    def _open(self, path: str, body: bytes | None = None) -> Any:
        request = Request(self.api + path, body, {"Content-Type": "application/json"})
        request.add_unredirected_header("Authorization", f"Bearer {self.token}")
        return urlopen(request, timeout=SILENCE_SECONDS)
