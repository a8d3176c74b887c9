import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="doublecross-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["DOUBLECROSS_DATA"] = _folder
# Tests never touch a database, cache or mail server that the shell happens to name.
for _name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "PUBLIC_URL"):
    os.environ.pop(_name, None)
if os.environ.get("TEST_DATABASE_URL"):
    os.environ["DATABASE_URL"] = os.environ["TEST_DATABASE_URL"]

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, as in production: threads share it through WAL.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
