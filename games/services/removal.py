"""Taking a user off the site, for a while or for good."""

from django.db.models import F, Q, QuerySet

from games import signals
from games.models import Match, Seat, Status, User
from games.models.modes import modes_where
from games.queries.people import invitations
from games.services import endings, sign_outs, standings
from games.services.locking import locked, writing

BATCH = 20


def delete_user(user: User) -> None:
    """In short transactions. One that is cut off leaves an account that can ask again."""
    signals.user_withdrawing.send(User, user=user)
    leave_open_matches(user)
    while batch := list(_played_alone(user).values_list("pk", flat=True)[:BATCH]):
        with writing():
            Match.objects.filter(pk__in=batch).delete()
        if len(batch) < BATCH:  # an import that is still running must not keep this going
            break
    with writing():
        # From here on, whatever else would point at the user waits, and is then refused.
        if not User.objects.select_for_update().filter(pk=user.pk).values_list("pk"):
            return
        leave_open_matches(user)  # any that began meanwhile
        _played_alone(user).delete()
        if user.is_private:
            keep_matches_hidden(user)
        user.seats.update(name="")
        signals.user_deleting.send(User, user=user)
        sign_outs.recheck_sockets(user)
        User.objects.filter(pk=user.pk).delete()


def _played_alone(user: User) -> QuerySet[Match]:
    alone = ~Q(mode__in=modes_where("between_people")) | Q(round_number=0)
    return Match.objects.filter(alone, seats__user=user)


def set_banned(user: User, banned: bool) -> None:
    """A banned user is signed out everywhere, unlisted, and resigns what they were playing."""
    if banned:
        leave_open_matches(user)
    with writing():
        # Lifting a ban that release 1.0 made has sessions and tokens to end too.
        if User.objects.filter(pk=user.pk, is_active=banned).update(
            is_active=not banned, sign_outs=F("sign_outs") + 1
        ):
            user.tokens.all().delete()
        user.refresh_from_db(fields=["is_active", "sign_outs"])
        standings.relist(user)
        sign_outs.recheck_sockets(user)


def leave_open_matches(user: User) -> None:
    codes = Seat.objects.open().filter(user=user).codes()
    for code in [*codes, *invitations(user.pk).values_list("code", flat=True)]:
        with locked(code) as state:
            if state.match.status == Status.WAITING:
                endings.cancel(code, user.pk)
            elif state.match.status == Status.PLAYING:
                endings.resign_match(code, user.pk)


def keep_matches_hidden(user: User) -> None:
    """For a private account that is about to be deleted, or made public."""
    Match.objects.filter(seats__user=user).update(players_only=True)
