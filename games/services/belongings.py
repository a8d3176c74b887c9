"""What becomes of each kind of row that points at a user. A test fails on one that is missing."""

from contextlib import suppress
from dataclasses import dataclass

from django.db import IntegrityError
from django.db.models import Exists, F, Model, OuterRef, QuerySet

from games.models import Block, Match, Outgoing, Seat, Standing, Token, User
from games.models.standing import table_of
from games.services import standings
from games.services.locking import writing


@dataclass(frozen=True, slots=True)
class Belonging:
    """A relation to `User`. Its `on_delete` says what deleting the user does to it."""

    model: type[Model]
    field: str
    # Whether a guest's rows go to the account that they sign in to. The account's own row wins.
    follows_guest: bool = True
    # Whether such a row saves an idle guest from being forgotten.
    keeps_guest: bool = True

    def of(self, user: object) -> QuerySet:
        return self.model._base_manager.filter(**{self.field: user})


belongings = [
    # Signing in moves the first three itself, under each match's lock.
    Belonging(Seat, "user", follows_guest=False),
    Belonging(Match, "invited", follows_guest=False),
    Belonging(Standing, "user", follows_guest=False),
    Belonging(Token, "user", follows_guest=False, keeps_guest=False),
    Belonging(Outgoing, "user", follows_guest=False, keeps_guest=False),
    Belonging(Block, "blocker"),
    Belonging(Block, "blocked"),
]


def hand_over(guest: User, account: User) -> None:
    for kind in belongings:
        if kind.follows_guest:
            for pk in list(kind.of(guest).values_list("pk", flat=True)):
                with suppress(IntegrityError), writing():
                    kind.of(guest).filter(pk=pk).update(**{kind.field: account})
    Block.objects.filter(blocker=account, blocked=account).delete()
    with standings.held(guest, account):
        _hand_over_standings(guest, account)


def guests_with_nothing() -> QuerySet[User]:
    nothing = [~Exists(kind.of(OuterRef("pk"))) for kind in belongings if kind.keeps_guest]
    return User.objects.filter(*nothing, is_guest=True)


def _hand_over_standings(guest: User, account: User) -> None:
    """The account gains what the guest lost, so that its own long history is not read."""
    totals = standings.Totals._fields
    before = list(guest.standings.all())
    standings.rebuild(guest)
    kept = {(row.opponents, row.period): row for row in guest.standings.all()}
    for row in before:
        left = kept.get((row.opponents, row.period))
        gains = {name: getattr(row, name) - getattr(left, name, 0) for name in totals}
        if left is None or any(gains.values()):
            own, _is_new = account.standings.get_or_create(
                opponents=row.opponents, period=row.period, defaults={"table": table_of(account)}
            )
            sums = {name: F(name) + gain for name, gain in gains.items()}
            account.standings.filter(pk=own.pk).update(**sums)
