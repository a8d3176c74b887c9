"""Who is asking about a class."""

from django.http import HttpRequest

from games.features.classes.models import Homework
from games.features.classes.queries.members import membership, pupils_of
from games.features.classes.services.guards import require_teacher
from games.features.groups.models import Member
from games.runtime import refusals


def as_member(request: HttpRequest, code: str) -> Member:
    return membership(code, request.user.pk)


def as_teacher(request: HttpRequest, code: str) -> Member:
    require_teacher(member := as_member(request, code))
    return member


def pupil_in(asker: Member, member_id: int) -> Member:
    for pupil in pupils_of(asker.group.classroom):
        if pupil.pk == member_id:
            return pupil
    raise refusals.NotFound


def homework_in(asker: Member, homework_id: int) -> Homework:
    if homework := asker.group.classroom.homework.filter(pk=homework_id).first():
        return homework
    raise refusals.NotFound
