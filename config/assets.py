"""Static files, collected and compressed once for each version of them."""

import fcntl
import shutil
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from servestatic import ServeStaticASGI

from config.folders import explained


def serving_assets(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    with explained(settings.DATA_DIR), open(settings.DATA_DIR / "static.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # processes may share the folder
        if not (complete := root / ".complete").exists():
            call_command("collectstatic", "--no-input", "--clear", "--ignore=ninja", verbosity=0)
            complete.touch()
            # The version before stays, for a process that has not been restarted yet.
            for old in sorted(root.parent.iterdir(), key=lambda path: path.stat().st_mtime)[:-2]:
                shutil.rmtree(old, ignore_errors=True)
    return ServeStaticASGI(application, root, settings.STATIC_URL, immutable_file_test=".")
