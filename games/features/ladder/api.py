from django.http import HttpRequest
from ninja import Router, Schema

from games.api import access
from games.api.schemas import Json
from games.engine.levels import LEVELS
from games.features.ladder.display import opponent

router = Router(tags=["Players"])


class Level(Schema):
    key: str
    name: str
    rating: int


class Levels(Schema):
    levels: list[Level]


@router.get("levels", response=Levels, auth=access.anyone)
def levels(request: HttpRequest) -> Json:
    """The computer's levels, weakest first. Their ratings compare them only with each other."""
    return {"levels": [opponent(level) for level in LEVELS]}
