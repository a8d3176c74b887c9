"""Copies of the site that backing up and restoring leave. They hold what was deleted since."""

import fcntl
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from django.conf import settings

CLEAR_EVERY_SECONDS = 900


def days_aside() -> int:
    """What a restore replaced lasts as long as a daily backup would, or a week without those."""
    return settings.DAILY_BACKUPS or 7


@contextmanager
def draft_in(parent: Path, prefix: str) -> Iterator[Path]:
    """An empty private file. Its folder's lock shows that its process is alive."""
    _clear_drafts(parent)
    with (
        tempfile.TemporaryDirectory(prefix=prefix, dir=parent) as folder,
        open(Path(folder, "lock"), "a") as lock,
    ):
        fcntl.flock(lock, fcntl.LOCK_EX)
        (draft := Path(folder, "draft")).touch(0o600)
        yield draft


def clear() -> None:
    _clear_drafts(settings.DATA_DIR)
    _clear_drafts(settings.DATA_DIR / "backups")
    for aside in settings.DATA_DIR.glob("before-restore-????????-??????*.sqlite3*"):
        with suppress(FileNotFoundError):  # processes may share the folder
            if time.time() - aside.stat().st_mtime > days_aside() * 86_400:
                aside.unlink()


def _clear_drafts(parent: Path) -> None:
    for draft in [*parent.glob(".backup-*/draft"), *parent.glob(".restore-*/draft")]:
        # One that is in use, or is another user's, stays.
        with suppress(OSError), open(draft.with_name("lock"), "a") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            shutil.rmtree(draft.parent)
