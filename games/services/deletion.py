"""Deleting a user. Matches with other people stay whole, under an anonymous name."""

from django.db.models import Q

from games.models import Match, User
from games.models.modes import modes_where
from games.services import accounts, hooks
from games.services.locking import writing

BATCH = 20


def delete_user(user: User) -> None:
    """In short transactions. One that is cut off leaves an account that can ask again."""
    for withdraw in hooks.user_withdraws:
        withdraw(user)
    accounts.leave_open_matches(user)
    alone = ~Q(mode__in=modes_where("between_people")) | Q(round_number=0)
    own_matches = list(Match.objects.filter(alone, seats__user=user).values_list("pk", flat=True))
    for begin in range(0, len(own_matches), BATCH):
        with writing():
            Match.objects.filter(pk__in=own_matches[begin : begin + BATCH]).delete()
    with writing():
        accounts.leave_open_matches(user)  # any that began meanwhile
        user.seats.update(name="")
        for forget in hooks.user_deleted:
            forget(user)
        accounts.recheck_sockets(user)
        User.objects.filter(pk=user.pk).delete()
