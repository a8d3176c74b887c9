"""Tells the formats apart by their content."""

from games.records import championship, dabble, forum, little_golem, native, openspiel
from games.records.decoding import decode
from games.records.errors import RecordError
from games.records.limits import check_depth, check_length
from games.records.phrase import gettext_noop
from games.records.record import Record
from games.records.tags import Tags
from games.rules import Board


def read(data: bytes | str, size: Board | None = None) -> Record:
    """A record whose every line is legal. Raises `RecordError`, and nothing else.

    `size` counts only for a record that does not state its own.
    """
    check_length(data)
    text = decode(data)
    if not text.strip():
        raise RecordError(gettext_noop("This is empty. Paste a record or choose a file."))
    check_depth(text)
    # From here on the tags are set aside, so that no name can pass for a move.
    tags = Tags(text)
    if "Doublecross" in tags:
        return native.read(tags, size)
    if championship.recognises(tags.body):
        return championship.read(text)
    if little_golem.recognises(tags) or ("Yellow" in tags and not forum.recognises(tags)):
        return little_golem.read(tags, size)
    if dabble.recognises(tags.body):
        return dabble.read(tags.body)
    if openspiel.recognises(tags.body):
        return openspiel.read(tags.body, size)
    if forum.recognises(tags):
        return forum.read(tags, size)
    if native.recognises(tags):
        return native.read(tags, size)
    raise RecordError(
        gettext_noop(
            "This is not a game record in a known format: Doublecross, Little Golem, "
            "the Chinese computer-games championship, Dabble, KSquares or OpenSpiel."
        )
    )
