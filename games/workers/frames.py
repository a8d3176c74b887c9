"""Messages on the private pipes between the server and its own workers."""

import pickle
import struct
from typing import Any

HEADER = struct.Struct("!I")


def frame(value: Any) -> bytes:
    body = pickle.dumps(value)
    return HEADER.pack(len(body)) + body
