"""Where the site finds its own files and keeps its data."""

import errno
import hashlib
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from pathlib import Path

from config.environment import SetupError

PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package.
INSTALLED = (PACKAGE / "templates").is_dir()
ASSETS = PACKAGE if INSTALLED else PACKAGE.parent


def data_folder() -> Path:
    if chosen := os.environ.get("DOUBLECROSS_DATA"):
        return Path(chosen).expanduser().resolve()
    return Path.cwd() / "doublecross-data" if INSTALLED else ASSETS / "data"


def secret_key(folder: Path) -> str:
    """The key kept in `folder`. Processes that start together all get the same one."""
    path = folder / "secret-key"
    if not path.exists():
        with tempfile.NamedTemporaryFile("w", dir=folder) as draft:
            draft.write(secrets.token_urlsafe(50))
            draft.flush()
            os.fsync(draft.fileno())
            try:
                os.link(draft.name, path)
            except FileExistsError:
                pass
            except OSError:  # a file system without hard links
                path.write_text(Path(draft.name).read_text())
    if key := path.read_text(errors="replace").strip():
        return key
    raise SetupError(f"{path} is empty: put the key back, or delete the file to sign everyone out.")


@contextmanager
def explained(folder: Path) -> Iterator[None]:
    """Trouble with the data folder becomes a `SetupError`."""
    try:
        yield
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise SetupError(disk_is_full(folder)) from None
        raise SetupError(
            f"The data folder {folder} cannot be used ({error.strerror}): let this user write"
            " there, or set DOUBLECROSS_DATA to another folder."
        ) from None


def disk_is_full(folder: Path) -> str:
    return f"The disk that holds {folder} is full: free some space, or move DOUBLECROSS_DATA."


def static_fingerprint() -> str:
    """Changes with any asset, so browsers may keep each address for ever.

    Django's manifest storage would instead rewrite the scripts' imports, for seconds at each start.
    """
    digest = hashlib.sha256(f"{version('django')} {version('django-htmx')}".encode())
    for path in sorted((ASSETS / "static").rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]
