from collections.abc import Collection

from django.utils.translation import gettext as _

from games import signals
from games.models import User
from games.models.modes import modes_where
from games.rules import Start
from games.runtime import refusals
from games.services import standings
from games.services.locking import writing
from games.services.options import Options


def become_bot(user: User) -> None:
    """For good: otherwise an engine's points and rating could pass as a person's."""
    if user.is_guest:
        raise refusals.Forbidden(_("Only an account can become a bot. Sign up first."))
    if user.is_private:
        raise refusals.Forbidden(_("A pupil’s account cannot become a bot."))
    if user.is_bot:
        return
    with writing():
        with_people = modes_where("between_people")
        if user.seats.open().filter(match__mode__in=with_people).exists():
            raise refusals.Refusal(_("Finish or cancel your matches with people first."))
        signals.user_withdrawing.send(User, user=user)
        user.is_bot = True
        user.save(update_fields=["is_bot"])
        standings.relist(user)


def declare(user: User, plays: Collection[str]) -> None:
    user.bot_plays = " ".join(sorted(set(plays)))
    with writing():
        user.save(update_fields=["bot_plays"])


def require_ability(user: User, options: Options) -> None:
    """The first bots accept every challenge, so none is offered more than it has asked for."""
    plays = user.bot_plays.split()
    if user.is_bot and options.start == Start.QUICK and "quick_start" not in plays:
        raise refusals.Refusal(_("This bot does not play the quick start."))
    if user.is_bot and options.clock_seconds and "game_clock" not in plays:
        raise refusals.Refusal(_("This bot does not play with a game clock."))
