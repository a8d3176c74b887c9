"""Guests: making one, and moving what is theirs to the account that they sign in to.

Every relation to `User` follows a guest there, and keeps an idle guest stored, unless its model
sets `follows_guest` or `keeps_guest` to False.
"""

import secrets
from collections.abc import Iterator
from contextlib import suppress

from django.db import IntegrityError
from django.db.models import Exists, F, Model, OuterRef, QuerySet
from django.utils.translation import get_language

from games.models import Block, Match, Seat, Status, User
from games.models.standing import table_of
from games.names import guest_name
from games.runtime import limits
from games.services import accounts, endings, flow, names, presence, standings
from games.services.locking import locked, writing


def create_guest(address: str) -> User:
    limits.NEW_USERS.spend(address)
    # No account's name can hold a tilde.
    guest = User(username=f"~{secrets.token_hex(12)}", display_name=guest_name(), is_guest=True)
    guest.language = get_language() or ""
    guest.set_unusable_password()
    with writing():
        guest.save()
    return guest


def name_guest(guest: User, typed: str) -> None:
    guest.display_name = names.checked(typed, guest)
    with writing():
        guest.save(update_fields=["display_name"])
    flow.refresh_open_matches(guest)


def adopt_guest(guest: User, account: User) -> None:
    """Move a guest's matches to an account, except any that would seat it against itself."""
    with writing():
        open_seats = Seat.objects.open().filter(user=guest)
        # The latest may still be on a screen, which must learn of it.
        latest = Seat.objects.filter(user=guest).codes()[-1:]
        for code in dict.fromkeys(open_seats.codes() + latest):
            with locked(code) as state:
                if state.match.status == Status.WAITING and state.match.invited_id == account.pk:
                    endings.close_room(state, Status.CANCELLED)
                elif state.seat_of(account.pk) is None:
                    Seat.objects.filter(match=state.match, user=guest).update(user=account)
                    flow.save_change(state)
        shared = Seat.objects.filter(user=account, match=OuterRef("match"))
        Seat.objects.filter(~Exists(shared), user=guest).update(user=account)
        Match.objects.filter(invited=guest).exclude(seats__user=account).update(invited=account)
        presence.hand_over(guest, account)
        _hand_over(guest, account)
        if guest.hides_online:
            presence.set_hidden(account, True)
        if guest.chose_language and not account.chose_language:
            accounts.choose_language(account, guest.language)


def relations(saying: str) -> Iterator[tuple[type[Model], str]]:
    for relation in User._meta.related_objects:
        if isinstance(model := relation.related_model, type) and getattr(model, saying, True):
            yield model, relation.field.name


def _hand_over(guest: User, account: User) -> None:
    """Where both have a row that must be unique, the account's wins."""
    for model, field in relations("follows_guest"):
        rows = model._base_manager.filter(**{field: guest})
        for pk in list(rows.values_list("pk", flat=True)):
            with suppress(IntegrityError), writing():
                rows.filter(pk=pk).update(**{field: account})
    Block.objects.filter(blocker=account, blocked=account).delete()
    account.calls.filter(match__seats__user=account).delete()
    with standings.held(guest, account):
        _hand_over_standings(guest, account)


def guests_with_nothing() -> QuerySet[User]:
    nothing = [
        ~Exists(model._base_manager.filter(**{field: OuterRef("pk")}))
        for model, field in relations("keeps_guest")
    ]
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
