"""A checked backup each day, in the data folder. The oldest go once a newer one is sound."""

import asyncio
import fcntl
import logging
import os
import subprocess
import sys
from pathlib import Path

from django.conf import settings
from django.utils import timezone

from config.folders import PACKAGE
from games.operations.backups import BackupError, back_up
from games.operations.checkup.database import is_whole

logger = logging.getLogger(__name__)

# Long enough that a site which is restarted in a loop spends no time on backups.
CHECK_EVERY_SECONDS = 900


def kept() -> list[Path]:
    """Oldest first."""
    return sorted((settings.DATA_DIR / "backups").glob("????-??-??.backup"))


def make() -> Path:
    """Today's backup, unless it is there already. Raises `BackupError`."""
    target = _todays()
    target.parent.mkdir(mode=0o700, exist_ok=True)
    with open(target.with_name(".lock"), "a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # processes may share the folder
        if not target.exists():
            back_up(draft := target.with_name(".unchecked"))
            if not is_whole(draft):
                draft.unlink()
                raise BackupError("Today's backup came out damaged. The earlier ones are kept.")
            draft.replace(target)
        for old in kept()[: -max(settings.DAILY_BACKUPS, 1)]:
            old.unlink()
    return target


async def keep_up() -> None:
    """In a process of its own, so that it holds up no move and its memory is given back."""
    await asyncio.sleep(CHECK_EVERY_SECONDS)
    if settings.DAILY_BACKUPS and not _todays().exists():
        await asyncio.to_thread(run_command)


def run_command() -> None:
    command = [sys.executable, "-m", "config.cli", "backup", "--daily"]
    folder = {"DOUBLECROSS_DATA": str(settings.DATA_DIR), "PYTHONPATH": str(PACKAGE.parent)}
    run = subprocess.run(command, env=os.environ | folder, capture_output=True, text=True)
    if run.returncode:
        logger.error("The daily backup failed. %s", run.stderr.strip())


def _todays() -> Path:
    return Path(settings.DATA_DIR, "backups", f"{timezone.now():%Y-%m-%d}.backup")
