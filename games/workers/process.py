import asyncio
import os
import pickle
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import games
from games.workers.frames import HEADER, frame


def start_module(module: str, environment: dict[str, str], **pipes: Any) -> subprocess.Popen[bytes]:
    """With this process's Python and this copy of the site."""
    search = [str(Path(games.__file__).parent.parent), os.environ.get("PYTHONPATH", "")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module],
        bufsize=0,
        env={
            "OPENBLAS_NUM_THREADS": "1",
            **environment,
            **os.environ,
            "PYTHONPATH": os.pathsep.join(filter(None, search)),
        },
        **pipes,
    )


class Worker:
    """One child process, spoken to from the event loop."""

    def __init__(self, environment: dict[str, str]) -> None:
        self.process = start_module(
            "games.workers", environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self._answers = asyncio.StreamReader()
        self._pipe: asyncio.ReadTransport | None = None

    async def warmed(self) -> None:
        self._pipe, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(self._answers), self.process.stdout
        )
        await self._receive()

    async def call(self, *request: Any) -> tuple[bool, Any]:
        """Whether the call returned, and its result or error. `EOFError` if the worker died."""
        assert self.process.stdin is not None
        self.process.stdin.write(frame(request))
        return await self._receive()

    @property
    def is_alive(self) -> bool:
        return self.process.poll() is None

    def interrupt(self) -> None:
        """Make the call in progress, if there is one, fail with `Interrupted`."""
        self.process.send_signal(signal.SIGUSR1)

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()
        assert self.process.stdin is not None
        self.process.stdin.close()
        if self._pipe:
            self._pipe.close()

    async def _receive(self) -> Any:
        (size,) = HEADER.unpack(await self._answers.readexactly(HEADER.size))
        return pickle.loads(await self._answers.readexactly(size))
