from datetime import datetime
from typing import Any

from django.dispatch import receiver

from games import signals
from games.features.tournaments.services import boards, entrants, hosting
from games.models import User
from games.queries.state import MatchState


@receiver(signals.match_ended)
def note_ending(state: MatchState, **kwargs: Any) -> None:
    boards.note_ending(state)


@receiver(signals.time_lost)
def give_back(since: datetime, until: datetime, **kwargs: Any) -> None:
    hosting.give_back(since, until)
    boards.give_back(until - since)


@receiver(signals.user_withdrawing)
def leave_all(user: User, **kwargs: Any) -> None:
    entrants.leave_all(user)


@receiver(signals.user_deleting)
def forget_user(user: User, **kwargs: Any) -> None:
    hosting.forget_host(user)
    entrants.forget_names(user)
