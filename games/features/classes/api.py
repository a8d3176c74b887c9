"""Classes."""

from django.utils.translation import gettext as _
from ninja import Router, Schema
from pydantic import BaseModel, StrictStr

from games.api import access
from games.api.access import ApiRequest
from games.api.schemas import Json, Text
from games.features.classes import limits, roster
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.visitors import shareable_url

router = Router(tags=["Classes"])


class NewClass(BaseModel):
    title: Text
    roster: StrictStr


class PupilOut(Schema):
    name: str
    username: str
    card_url: str


class ClassOut(Schema):
    id: str
    pupils: list[PupilOut]
    skipped: list[str]


@router.post("classes", response=ClassOut, auth=access.Bearer(most_bytes=roster.MAX_BYTES))
def create_class(request: ApiRequest, body: NewClass) -> Json:
    """Make a class from its pasted list. `skipped` has the rows that were taken for no pupil.

    A list that can be read in more than one way is refused, with the cause.
    """
    classrooms.require_own_account(request.auth)
    limits.LISTS_READ.spend(request.auth.pk)
    reading = roster.read(body.roster)
    if reading.doubts:
        advice = _("Send only the names, one on each line.")
        raise refusals.Malformed(f"{reading.doubts[0].render(_)} {advice}")
    classroom = classrooms.create(request.auth, address_of(request), body.title, reading.names)
    pupils = [
        {
            "name": pupil.name,
            "username": pupil.user.username,
            "card_url": shareable_url(request, pupil.user.card.get_absolute_url()),
        }
        for pupil in pupils_of(classroom)
    ]
    return {"id": classroom.code, "pupils": pupils, "skipped": reading.skipped}
