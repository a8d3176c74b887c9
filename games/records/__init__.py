"""Game files in and out. Imports the rules, never Django."""

from games.records.bundles import Piece, unpack
from games.records.errors import RecordError, SizeNeeded
from games.records.limits import MAX_BUNDLE_BYTES, MAX_BYTES
from games.records.reader import read
from games.records.record import Departure, Record, RoundRecord
from games.records.sizes import parse_size
from games.records.writer import write

__all__ = [
    "MAX_BUNDLE_BYTES",
    "MAX_BYTES",
    "Departure",
    "Piece",
    "Record",
    "RecordError",
    "RoundRecord",
    "SizeNeeded",
    "parse_size",
    "read",
    "unpack",
    "write",
]
