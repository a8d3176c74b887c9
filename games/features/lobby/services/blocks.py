"""Two users with a block between them are never seated together."""

from contextlib import suppress

from django.utils.translation import gettext as _

from games.features.lobby.services.challenges import between
from games.models import Block, User
from games.queries.people import invitations
from games.runtime import limits, refusals
from games.services import endings
from games.services.locking import exclusive, writing


def block(user: User, other: User) -> None:
    """Invitations between the two are withdrawn. A match in play goes on."""
    if user.pk == other.pk:
        raise refusals.Malformed(_("You cannot block yourself."))
    with exclusive(between(user, other)):
        if user.blocks.exclude(blocked=other).count() >= limits.MAX_BLOCKS:
            raise refusals.Refusal(_("You have blocked too many players. Unblock someone first."))
        Block.objects.get_or_create(blocker=user, blocked=other)
        for host, invited in ((user, other), (other, user)):
            for match in invitations(invited.pk).filter(seats__user=host):
                with suppress(refusals.NotPlaying, refusals.NotYourSeat):  # accepted meanwhile
                    endings.cancel(match.code, user.pk)


def unblock(user: User, other_id: int) -> None:
    with writing():
        user.blocks.filter(blocked=other_id).delete()
