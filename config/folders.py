"""Where the site finds its own files and keeps its data."""

import hashlib
import os
import secrets
import tempfile
from importlib.metadata import version
from pathlib import Path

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
    return path.read_text().strip()


def static_fingerprint() -> str:
    """Changes with any asset, so browsers may keep each address for ever."""
    digest = hashlib.sha256(
        " ".join(map(version, ("django", "django-htmx", "django-ninja"))).encode()
    )
    for path in sorted((ASSETS / "static").rglob("*")):
        if path.is_file():
            digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]
