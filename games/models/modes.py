"""The ways to play, and what each allows."""

from dataclasses import dataclass

from django.db import models
from django.utils.translation import gettext_lazy as _


class Mode(models.TextChoices):
    PRIVATE = "private", _("Friend")
    QUICK = "quick", _("Quick match")
    COMPUTER = "computer", _("Computer")
    LOCAL = "local", _("Same device")
    CLUB = "club", _("Club night")
    TOURNAMENT = "tournament", _("Tournament")
    IMPORTED = "imported", _("Imported")


@dataclass(frozen=True, slots=True)
class Allows:
    scored: bool = False  # on the leaderboard
    rated: bool = False  # if its options ask for it
    listed: bool = False  # likewise
    clocks: bool = False
    assistance: bool = False  # hints and take-backs
    rematch: bool = False
    between_people: bool = False  # each seat has an owner of its own
    one_owner: bool = False  # the user in seat 0 acts for every seat
    cancelling: bool = True  # by resigning before both have drawn; otherwise that is a loss
    starts_rounds: bool = False  # the next round begins by itself
    more_seats: bool = False  # three or four players
    played_here: bool = True  # so the site's own limits held


_ONLINE = {"scored": True, "clocks": True, "between_people": True}
ALLOWS: dict[str, Allows] = {
    Mode.PRIVATE: Allows(**_ONLINE, rated=True, listed=True, rematch=True, more_seats=True),
    Mode.QUICK: Allows(**_ONLINE, rated=True, listed=True, rematch=True),
    Mode.CLUB: Allows(**_ONLINE, cancelling=False, starts_rounds=True),
    Mode.TOURNAMENT: Allows(
        **_ONLINE, rated=True, listed=True, cancelling=False, starts_rounds=True
    ),
    Mode.COMPUTER: Allows(scored=True, assistance=True, rematch=True, more_seats=True),
    Mode.LOCAL: Allows(one_owner=True, rematch=True, more_seats=True),
    Mode.IMPORTED: Allows(one_owner=True, more_seats=True, played_here=False),
}


def modes_where(allowed: str) -> list[str]:
    """For a query: the modes in which this field of `Allows` is true."""
    return [mode for mode, allows in ALLOWS.items() if getattr(allows, allowed)]
