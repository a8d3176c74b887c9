from django.utils.translation import gettext as _

from games.models import Outcome, User
from games.models.modes import modes_where
from games.runtime import refusals
from games.services import hooks, standings
from games.services.locking import writing


def become_bot(user: User) -> None:
    """For good: otherwise an engine's points and rating could pass as a person's."""
    if user.is_guest:
        raise refusals.Forbidden(_("Only an account can become a bot. Sign up first."))
    if user.is_bot:
        return
    with writing():
        with_people = modes_where("between_people")
        if user.seats.filter(outcome=Outcome.OPEN, match__mode__in=with_people).exists():
            raise refusals.Refusal(_("Finish or cancel your matches with people first."))
        for withdraw in hooks.user_withdraws:
            withdraw(user)
        user.is_bot = True
        user.save(update_fields=["is_bot"])
        standings.relist(user)
