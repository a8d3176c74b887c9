"""Everything a user has played, as a ZIP file that is never whole in memory."""

import io
import json
from collections.abc import Iterator
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from games import records
from games.features.archive.queries.records import record_of
from games.models import User
from games.queries import history

BATCH = 100


class _Outbox(io.RawIOBase):
    """Holds what the ZIP writer wrote until it is taken."""

    def __init__(self) -> None:
        self._written = bytearray()

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self._written += data
        return len(data)

    def take(self) -> bytes:
        taken, self._written = bytes(self._written), bytearray()
        return taken


def archive(user: User) -> Iterator[bytes]:
    """`account.json`, and one record for each match that began."""
    outbox = _Outbox()
    with ZipFile(outbox, "w", ZIP_DEFLATED) as files:
        files.writestr("account.json", json.dumps(_account(user), indent=2, ensure_ascii=False))
        for batch in _batches(user):
            for entry in batch:
                match = entry.state.match
                name = f"matches/{match.created_at:%Y-%m-%d}-{match.code}.txt"
                text = records.write(record_of(entry.state, entry.rounds))
                files.writestr(ZipInfo(name, match.created_at.timetuple()[:6]), text, ZIP_DEFLATED)
            yield outbox.take()
    yield outbox.take()


def _batches(user: User) -> Iterator[list[history.Entry]]:
    seats = played = history.played(user, user.pk)
    while batch := history.entries(seats[:BATCH]):
        yield batch
        seats = played.filter(match__lt=batch[-1].own.match_id)


def _account(user: User) -> dict[str, object]:
    return {
        "name": user.name,
        "email": user.email,
        "joined": user.date_joined.isoformat(timespec="seconds"),
        "bot": user.is_bot,
        "rating": round(user.rating, 1),
        "deviation": round(user.deviation, 1),
        "blocked": [block.blocked.name for block in user.blocks.select_related("blocked")],
    }
