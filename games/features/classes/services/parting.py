"""Ending what goes on between a pupil and those whom they may no longer play."""

from contextlib import suppress

from django.db.models import Q

from games.features.tournaments.queries import people_of
from games.features.tournaments.services import nights
from games.models import Attendance, Match, Outcome, Status, User
from games.queries.people import may_meet
from games.runtime import refusals
from games.services import endings, flow
from games.services.locking import locked


def part_from_strangers(user: User) -> None:
    """For either side. A match between them ends with no winner."""
    seated = user.seats.filter(outcome=Outcome.OPEN).values("match")
    own = Match.objects.filter(Q(pk__in=seated) | Q(invited=user, status=Status.WAITING))
    for code in own.values_list("code", flat=True):
        with suppress(refusals.UnknownMatch), locked(code) as state:
            if state.match.is_over or may_meet(*state.people):
                flow.save_change(state)  # which sends away onlookers from outside
            else:
                is_begun = state.match.status == Status.PLAYING
                endings.close_room(state, Status.ABANDONED if is_begun else Status.CANCELLED)
    for entrant in user.entries.filter(attendance=Attendance.IN, night__finished=False):
        if not may_meet(*people_of(entrant.night)):
            nights.leave(entrant)
