"""Real servers on free loopback ports, for tests and benchmarks."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from glob import glob
from pathlib import Path
from typing import Any, Self

import httpx
import psutil

ROOT = Path(__file__).resolve().parents[2]
NOT_INHERITED = ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PUBLIC_URL", "DJANGO_", "DOUBLECROSS_")
# Seconds before a wait fails. They only end a broken test, and say nothing about speed.
PATIENCE = 60
# For a whole match, or for the engine, which may have to compile at low priority.
LONG_PATIENCE = 600


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])


def until(condition: Any, seconds: float = PATIENCE, what: str = "the condition") -> Any:
    """The first true value that `condition()` gives."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() > give_up:
            raise TimeoutError(f"gave up waiting for {what}")
        time.sleep(0.05)
    return value


@contextmanager
def frozen(pid: int) -> Iterator[None]:
    """The process and its children stand still during the block."""
    family = [psutil.Process(pid)]
    family[0].suspend()
    family += family[0].children()
    try:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.suspend()
        yield
    finally:
        for member in family:
            with suppress(psutil.NoSuchProcess):
                member.resume()


def clean_environment(**extra: str) -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if not name.startswith(NOT_INHERITED)}
    return kept | extra


def chromium(playwright: Any) -> str | None:
    """The system's Chromium, or else the one that Playwright installed."""
    choices = ("chromium", "chromium-browser", playwright.chromium.executable_path)
    return next(filter(None, map(shutil.which, choices)), None)


class Process:
    process: subprocess.Popen[bytes]

    def __init__(self) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="doublecross-"))
        self.port = free_port()

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *error: object) -> None:
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def log(self) -> str:
        return (self.folder / "log").read_text()

    def start(self) -> None:
        raise NotImplementedError

    def is_up(self) -> bool:
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def restart(self) -> None:
        self.kill()
        self.start()

    def _launch(self, command: list[str], **options: Any) -> None:
        with open(self.folder / "log", "ab") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=log, **options)
        until(lambda: self.process.poll() is not None or self.is_up(), LONG_PATIENCE, command[0])
        if self.process.poll() is not None:
            raise RuntimeError(self.log)


class Site(Process):
    """`manage.py serve` with a data folder of its own. Keywords are environment variables."""

    def __init__(self, *arguments: str, program: list[str] | None = None, **variables: str) -> None:
        super().__init__()
        self.url = f"http://127.0.0.1:{self.port}"
        self.program = program or [sys.executable, str(ROOT / "manage.py")]
        self.arguments = arguments
        self.environment = clean_environment(DOUBLECROSS_DATA=str(self.folder / "data")) | variables

    def start(self) -> None:
        command = [*self.program, "serve", "--port", str(self.port), *self.arguments]
        self._launch(command, env=self.environment, cwd=self.folder)

    def is_up(self) -> bool:
        with suppress(httpx.TransportError):
            return super().is_up() and httpx.get(f"{self.url}/healthz", trust_env=False).is_success
        return False

    def client(self, path: str = "", **options: Any) -> httpx.Client:
        """httpx alone gives up after five seconds, which a busy machine can take."""
        return httpx.Client(base_url=self.url + path, trust_env=False, timeout=PATIENCE, **options)

    def get(self, path: str = "/", **options: Any) -> httpx.Response:
        return httpx.get(self.url + path, trust_env=False, timeout=PATIENCE, **options)

    def post(self, path: str, **options: Any) -> httpx.Response:
        return httpx.post(self.url + path, trust_env=False, timeout=PATIENCE, **options)

    def engines_ready(self) -> int:
        return int(self.get("/healthz").json()["engines"])

    def manage(self, *arguments: str, **options: Any) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [*self.program, *arguments],
            env=self.environment,
            cwd=self.folder,
            capture_output=True,
            text=True,
            **options,
        )

    def workers(self) -> list[psutil.Process]:
        children = psutil.Process(self.process.pid).children()
        return [child for child in children if child.status() != psutil.STATUS_ZOMBIE]


class Redis(Process):
    program = shutil.which("redis-server")

    @property
    def url(self) -> str:
        return f"redis://127.0.0.1:{self.port}/0"

    def start(self) -> None:
        options = ["--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._launch([str(self.program), *options], cwd=self.folder)


class Postgres(Process):
    program = shutil.which("initdb") or max(glob("/usr/lib/postgresql/*/bin/initdb"), default=None)
    # PostgreSQL refuses to run as root.
    owner = "nobody" if os.geteuid() == 0 else None

    def url(self, database: str = "postgres") -> str:
        return f"postgres://postgres@127.0.0.1:{self.port}/{database}"

    def new_database(self, name: str) -> str:
        self._run("createdb", *self._address(), name).check_returncode()
        return self.url(name)

    def run_sql(self, statement: str) -> None:
        self._run("psql", *self._address(), "-c", statement).check_returncode()

    def start(self) -> None:
        data = self.folder / "data"
        if not data.exists():
            if self.owner:
                shutil.chown(self.folder, self.owner)
            setup = ["-U", "postgres", "-A", "trust", "-E", "UTF8", "--locale=C.UTF-8", "--no-sync"]
            self._run("initdb", *setup, str(data)).check_returncode()
        options = ["-D", str(data), "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]
        self._launch([self._tool("postgres"), *options], user=self.owner, cwd=self.folder)

    def is_up(self) -> bool:
        return self._run("pg_isready", *self._address()).returncode == 0

    def kill(self) -> None:
        """An immediate shutdown: the next start has to recover, as after a crash."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    def _address(self) -> list[str]:
        return ["-h", "127.0.0.1", "-p", str(self.port), "-U", "postgres"]

    def _tool(self, name: str) -> str:
        return str(Path(str(self.program)).resolve().with_name(name))

    def _run(self, name: str, *arguments: str) -> subprocess.CompletedProcess[bytes]:
        command = [self._tool(name), *arguments]
        return subprocess.run(command, user=self.owner, cwd=self.folder, capture_output=True)
