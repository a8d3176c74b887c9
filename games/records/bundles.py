"""A file of several games, or a ZIP of such files, as the text of each game."""

import io
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from games.records.decoding import decode, storable
from games.records.errors import RecordError
from games.records.limits import (
    MAX_BUNDLE_BYTES,
    MAX_GAMES,
    MAX_UNPACKED_BYTES,
    too_many_games,
)
from games.records.phrase import Phrase, gettext_noop
from games.records.reader import read
from games.records.record import Record
from games.records.splitting import split
from games.rules import Board

_ZIP_MARKS = (b"PK\x03\x04", b"PK\x05\x06")
_DIRECTORY_MARK = b"PK\x01\x02"
# Folders, and what macOS adds for each file, count as entries too.
_MOST_ENTRIES = 4 * MAX_GAMES
_NO_GAMES = ("account.json", "thumbs.db", "desktop.ini")
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True, slots=True)
class Piece:
    """One game's `text`, or the `problem` that kept its file shut. `file` is its name in a ZIP."""

    text: str = ""
    file: str = ""
    problem: Phrase | None = None

    def read(self, size: Board | None = None) -> Record:
        """Raises `RecordError`."""
        if self.problem:
            raise RecordError(self.problem.template, **self.problem.facts)
        return read(self.text, size)


def unpack(data: bytes | str, language: str = "") -> list[Piece]:
    """At least one piece, in the file's order. Raises `RecordError` if the whole is refused."""
    if len(data) > MAX_BUNDLE_BYTES:
        raise RecordError(gettext_noop("This is larger than 4 MB, the limit for one import."))
    if isinstance(data, str) or not data.startswith(_ZIP_MARKS):
        return [Piece(storable(text)) for text in split(decode(data, language))]
    pieces = []
    for piece in _in_archive(data, language):
        pieces.append(piece)
        if len(pieces) > MAX_GAMES:
            raise too_many_games()
    if not pieces:
        raise RecordError(gettext_noop("This ZIP holds no games."))
    return pieces


def read_each(pieces: list[Piece], size: Board | None) -> list[Record | RecordError]:
    readings: list[Record | RecordError] = []
    for piece in pieces:
        try:
            readings.append(piece.read(size))
        except RecordError as error:
            readings.append(error)
    return readings


def _in_archive(data: bytes, language: str) -> Iterator[Piece]:
    if data.count(_DIRECTORY_MARK) > _MOST_ENTRIES:
        raise too_many_games()
    try:
        archive = ZipFile(io.BytesIO(data))
    except _DAMAGE:
        raise RecordError(gettext_noop("This ZIP is damaged, and cannot be opened.")) from None
    if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise RecordError(gettext_noop("This ZIP unpacks to more than 10 MB, which is the limit."))
    entries = list(filter(_may_hold_games, archive.infolist()))
    if len(entries) > MAX_GAMES:
        raise too_many_games()
    for entry in entries:
        name = storable(entry.filename)
        try:
            text = decode(_content(archive, entry), language)
        except RecordError as error:
            yield Piece(file=name, problem=error.phrase)
        else:
            yield from (Piece(game, name) for game in split(text))


def _may_hold_games(entry: ZipInfo) -> bool:
    path = PurePosixPath(entry.filename.lower())
    is_hidden = path.name.startswith(".") or "__macosx" in path.parts
    return not (entry.filename.endswith("/") or is_hidden or path.name in _NO_GAMES)


def _content(archive: ZipFile, entry: ZipInfo) -> bytes:
    if entry.flag_bits & 1:
        raise RecordError(gettext_noop("This file has a password. Pack it again without one."))
    # Only these two can be told to stop at the stated size, which may be a lie.
    if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):
        raise RecordError(gettext_noop("This file is packed in an unusual way. Use plain ZIP."))
    try:
        with archive.open(entry) as packed:
            content = packed.read(entry.file_size)
    except _DAMAGE:
        raise RecordError(gettext_noop("This file is damaged.")) from None
    if content.startswith(_ZIP_MARKS):
        raise RecordError(gettext_noop("This is a ZIP inside a ZIP. Import it by itself."))
    return content
