"""Static files, gathered and compressed once for each version of them."""

import shutil
import tempfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.contrib.staticfiles.finders import get_finders
from servestatic import ServeStaticASGI
from servestatic.compress import Compressor

from config.folders import explained


def serving_assets(application: Any) -> Any:
    root = Path(settings.STATIC_ROOT)
    if not root.exists():
        with explained(settings.DATA_DIR):
            _gather(root)
    return ServeStaticASGI(
        application,
        root=root,
        prefix=settings.STATIC_URL,
        immutable_file_test=lambda _path, _url: True,
    )


def _gather(root: Path) -> None:
    """Built aside and renamed, so that processes starting together never see half of it."""
    root.parent.mkdir(parents=True, exist_ok=True)
    outdated = [path for path in root.parent.iterdir() if path != root and path.name[0] != "."]
    compressor = Compressor(quiet=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=root.parent) as folder:
        draft = Path(folder, "draft")
        for finder in get_finders():
            for name, storage in finder.list(["*.map"]):
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(storage.path(name), draft / name)
                if compressor.should_compress(name):
                    list(compressor.compress(str(draft / name)))
        try:
            draft.rename(root)
        except OSError:
            if not root.exists():
                raise
    # The version before stays, for a process that has not been restarted yet.
    for path in sorted(outdated, key=lambda path: path.stat().st_mtime)[:-1]:
        shutil.rmtree(path, ignore_errors=True)
