import shutil
import tempfile
from pathlib import Path

from django.conf import settings

from config.environment import SetupError
from config.folders import disk_is_full, explained

LEAST_FREE_BYTES = 1024 * 1024


def has_room(folder: Path) -> bool:
    return shutil.disk_usage(folder).free >= LEAST_FREE_BYTES


def writable(folder: Path | None = None) -> str | None:
    folder = folder or settings.DATA_DIR
    try:
        with explained(folder), tempfile.TemporaryFile(dir=folder) as probe:
            probe.write(bytes(LEAST_FREE_BYTES))
    except SetupError as error:
        return str(error)
    return None if has_room(folder) else disk_is_full(folder)
