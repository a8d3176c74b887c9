"""A tournament for the class, entered and started in one go."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from games.features.classes.queries.circles import may_belong
from games.features.classes.queries.members import pupils_of
from games.features.classes.services.guards import locked_class, require_teacher
from games.features.tournaments.services import director, nights, planning
from games.models import Member, Tournament
from games.runtime import refusals


def start(teacher: Member, plan: planning.Plan, absent: Collection[int] = ()) -> Tournament:
    """`absent` are members. While one tournament is on, that one is returned."""
    require_teacher(teacher)
    plan = replace(plan, options=replace(plan.options, listed=False, rated=False))
    with locked_class(teacher.classroom_id) as classroom:
        here = [it for it in pupils_of(classroom) if it.pk not in absent and it.user.is_active]
        here = [it for it in here if it.has_card or may_belong(it.user, classroom)]
        if len(here) < 2:
            raise refusals.Malformed(_("A tournament needs at least two players."))
        if running := classroom.tournaments.filter(ends_at=None).first():
            return running
        night = planning.create(teacher.user, classroom.title, plan, classroom=classroom)
        nights.enter_all(night, [pupil.user_id for pupil in here])
    with suppress(refusals.Gone):  # a pupil was removed meanwhile; the director goes on without
        director.start(night, teacher.user_id)
    return night
