"""Deleting a user. Matches with other people stay whole, under an anonymous name."""

from django.db.models import Q

from games.features.tournaments.services import nights as club
from games.models import Match, Mode, User
from games.services import accounts
from games.services.locking import writing

BATCH = 20


def delete_user(user: User) -> None:
    """In short transactions. One that is cut off leaves an account that can ask again."""
    club.leave_all(user)
    for night in user.hosted_nights.all():
        club.end(night, user.pk)
    accounts.leave_open_matches(user)
    alone = Q(mode__in=[Mode.COMPUTER, Mode.LOCAL, Mode.IMPORTED]) | Q(round_number=0)
    own_matches = list(Match.objects.filter(alone, seats__user=user).values_list("pk", flat=True))
    for begin in range(0, len(own_matches), BATCH):
        with writing():
            Match.objects.filter(pk__in=own_matches[begin : begin + BATCH]).delete()
    with writing():
        accounts.leave_open_matches(user)  # any that began meanwhile
        user.seats.update(name="")
        user.entries.update(name="")
        accounts.recheck_sockets(user)
        User.objects.filter(pk=user.pk).delete()
