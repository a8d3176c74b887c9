"""A tournament for the class, entered and started in one go."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from django.utils.translation import gettext as _

from games.features.classes.queries.circles import may_belong
from games.features.classes.queries.members import pupils_of
from games.features.classes.services.guards import locked_class, require_teacher
from games.features.groups.models import Member
from games.features.tournaments.models import Tournament
from games.features.tournaments.services import director, entrants, hosting
from games.runtime import refusals


def start(teacher: Member, plan: hosting.Plan, absent: Collection[int] = ()) -> Tournament:
    """`absent` are members. While one tournament is on, that one is returned."""
    require_teacher(teacher)
    plan = replace(plan, options=replace(plan.options, listed=False, rated=False))
    with locked_class(teacher.group_id) as classroom:
        here = [it for it in pupils_of(classroom) if it.pk not in absent and it.user.is_active]
        here = [it for it in here if hasattr(it, "card") or may_belong(it.user, classroom)]
        if len(here) < 2:
            raise refusals.Malformed(_("A tournament needs at least two players."))
        if running := classroom.tournaments.filter(ends_at=None).first():
            return running
        tournament = hosting.create(teacher.user, classroom.title, plan, classroom)
        entrants.enter_all(tournament, [pupil.user_id for pupil in here])
    with suppress(refusals.Gone):  # a pupil was removed meanwhile; the director goes on without
        director.start(tournament, teacher.user_id)
    return tournament
