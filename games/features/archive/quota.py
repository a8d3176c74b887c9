"""How much imports may store. It is counted in lines, which are most of it."""

import json

from django.db.models import Sum
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games.features.archive.models import ImportedGame
from games.models import User
from games.records import Record
from games.runtime import refusals
from games.runtime.limits import Limit, scaled

# What each holds at a time. A thousand 6×6 games weigh about 105,000.
FOR_A_GUEST, FOR_AN_ACCOUNT = 150_000, 1_000_000
# Guests cost nothing to make, so an address has limits of its own.
LINES_A_DAY = Limit("imported-lines", 1_000_000, 86_400)
QUEUED_CHARACTERS = Limit("imported-text", 50_000_000, 86_400)
# The rows of a match and of a round, and a tag's text, against the row of a line.
MATCH_WEIGHT, ROUND_WEIGHT, BYTES_A_LINE = 12, 8, 60


class OverQuota(refusals.Refusal):
    code = "over_quota"


def weight_of(record: Record) -> int:
    """A file with two readings also keeps the other one, as text."""
    lines = sum(ROUND_WEIGHT + len(round_.lines) for round_ in record.rounds)
    other = lines // 4 if record.other_reading else 0
    return MATCH_WEIGHT + lines + other + len(json.dumps(record.tags)) // BYTES_A_LINE


def sender_at(address: str) -> str:
    """Stands for an address in a stored row."""
    return salted_hmac("imports", address, algorithm="sha1").hexdigest()


def require_room(user: User, sender: str, weight: int) -> None:
    """Under the user's lock on imports. Raises `OverQuota`."""
    most = scaled(FOR_A_GUEST if user.is_guest else FOR_AN_ACCOUNT)
    held = ImportedGame.objects.filter(match__seats__user=user).aggregate(sum=Sum("weight"))
    if (held["sum"] or 0) + weight > most:
        raise OverQuota(
            _("Your imported games have reached their limit of %(most)d lines. Remove some first.")
            % {"most": most}
        )
    if sender:
        spend(LINES_A_DAY, sender, weight)


def spend(limit: Limit, sender: str, amount: int) -> None:
    try:
        limit.spend(sender, uses=amount)
    except refusals.TooFast:
        raise OverQuota(
            _("Too much has been imported from your network today. Try again tomorrow.")
        ) from None
