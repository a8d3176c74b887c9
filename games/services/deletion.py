"""Deleting a user. Matches with other people stay whole, under an anonymous name."""

from django.db.models import Q, QuerySet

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
    while batch := list(_played_alone(user).values_list("pk", flat=True)[:BATCH]):
        with writing():
            Match.objects.filter(pk__in=batch).delete()
        if len(batch) < BATCH:  # an import that is still running must not keep this going
            break
    with writing():
        # From here on, whatever else would point at the user waits, and is then refused.
        if not User.objects.select_for_update().filter(pk=user.pk).values_list("pk"):
            return
        accounts.leave_open_matches(user)  # any that began meanwhile
        _played_alone(user).delete()
        if user.is_private:
            accounts.keep_matches_hidden(user)
        user.seats.update(name="")
        for forget in hooks.user_deleted:
            forget(user)
        accounts.recheck_sockets(user)
        User.objects.filter(pk=user.pk).delete()


def _played_alone(user: User) -> QuerySet[Match]:
    alone = ~Q(mode__in=modes_where("between_people")) | Q(round_number=0)
    return Match.objects.filter(alone, seats__user=user)
