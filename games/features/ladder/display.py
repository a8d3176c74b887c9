from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.display.faces import face
from games.engine.levels import RATINGS
from games.labels import LEVEL_NAMES, LEVEL_NOTES


@dataclass(frozen=True, slots=True)
class Opponent:
    key: str
    name: str
    note: str
    rating: int
    face: SafeString


def opponent(level: str) -> Opponent:
    name, note = str(LEVEL_NAMES[level]), str(LEVEL_NOTES[level])
    return Opponent(level, name, note, RATINGS[level], face(level))
