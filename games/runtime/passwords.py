import contextlib
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

from django.contrib.auth.hashers import PBKDF2PasswordHasher


def _step_back() -> None:
    if sys.platform == "linux":  # the one system where priority belongs to a thread
        with contextlib.suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 10)


_hashing = ThreadPoolExecutor(2, "hashing", _step_back)


class PatientHasher(PBKDF2PasswordHasher):
    """Django's default hash at low priority, so a rush of sign-ins does not delay moves."""

    def encode(self, password: str, salt: str, iterations: int | None = None) -> str:
        return _hashing.submit(super().encode, password, salt, iterations).result()
