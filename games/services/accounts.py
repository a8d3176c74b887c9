"""Guests, accounts and the way from one to the other."""

import hashlib
import secrets

from django.contrib.auth import authenticate
from django.db import IntegrityError
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Match, Outcome, Seat, Status, User
from games.models.user import NAME_TAKEN
from games.names import MAX_NAME, guest_name, name_key, tidy_name
from games.runtime import events, limits, refusals
from games.runtime.addresses import address_of
from games.services import belongings, endings, flow, standings
from games.services.locking import locked, writing


def create_guest(address: str) -> User:
    limits.NEW_USERS.spend(address)
    # No account's name can hold a tilde.
    guest = User(username=f"~{secrets.token_hex(12)}", display_name=guest_name(), is_guest=True)
    guest.set_unusable_password()
    with writing():
        guest.save()
    return guest


def name_guest(guest: User, typed: str) -> None:
    name = tidy_name(typed)
    if not 1 <= len(name) <= MAX_NAME:
        raise refusals.Malformed(_("A name has 1 to %d characters.") % MAX_NAME)
    if User.objects.filter(name_key=name_key(name)).exists():
        raise refusals.Malformed(_("That name belongs to an account. Sign in, or pick another."))
    guest.display_name = name
    with writing():
        guest.save(update_fields=["display_name"])
    refresh_open_matches(guest)


def sign_up(address: str, guest: User | None, name: str, password: str, email: str = "") -> User:
    """A guest becomes the account, and so keeps everything."""
    limits.NEW_USERS.spend(address)
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username, user.email, user.display_name, user.is_guest = name, email, "", False
    user.set_password(password)
    try:
        with writing():
            user.save()
            standings.relist(user)
    except IntegrityError:
        raise refusals.Malformed(NAME_TAKEN) from None
    refresh_open_matches(user)
    return user


def check_password(request: HttpRequest, name: str, password: str) -> User:
    """Only failures count against the limits. Raises `BadCredentials` or `TooFast`."""
    address = address_of(request)
    limits.SIGN_INS_FOR_NAME.spend(address, name_key(name))
    limits.SIGN_INS_FROM_ADDRESS.spend(address)
    user = authenticate(request, username=name, password=password)
    if not isinstance(user, User):
        raise refusals.BadCredentials
    limits.SIGN_INS_FOR_NAME.refund(address, name_key(name))
    limits.SIGN_INS_FROM_ADDRESS.refund(address)
    return user


def adopt_guest(guest: User, account: User) -> None:
    """Move a guest's matches to an account, except any that would seat it against itself."""
    with writing():
        for code in _codes(Seat.objects.filter(user=guest)):
            with locked(code) as state:
                if state.match.status == Status.WAITING and state.match.invited_id == account.pk:
                    endings.close_room(state, Status.CANCELLED)
                elif state.seat_of(account.pk) is None:
                    Seat.objects.filter(match=state.match, user=guest).update(user=account)
                    flow.save_change(state)
        Match.objects.filter(invited=guest).exclude(seats__user=account).update(invited=account)
        belongings.hand_over(guest, account)
        standings.rebuild(account)
        standings.rebuild(guest)


def set_mail(user: User, email: str, email_on_turn: bool) -> None:
    with writing():
        User.objects.filter(pk=user.pk).update(email=email, email_on_turn=email_on_turn)


def rename(user: User, name: str) -> None:
    """For the operator. Raises `ValidationError`."""
    user.username = name
    user.full_clean()
    with writing():
        user.save(update_fields=["username", "name_key"])
    refresh_open_matches(user)


def set_banned(user: User, banned: bool) -> None:
    """A banned user is signed out everywhere, unlisted, and resigns what they were playing."""
    if banned:
        leave_open_matches(user)
    user.is_active = not banned
    with writing():
        user.save(update_fields=["is_active"])
        standings.relist(user)
        recheck_sockets(user)


def leave_open_matches(user: User) -> None:
    invitations = Match.objects.filter(invited=user, status=Status.WAITING)
    codes = _codes(Seat.objects.filter(user=user, outcome=Outcome.OPEN))
    for code in [*codes, *invitations.values_list("code", flat=True)]:
        with locked(code) as state:
            if state.match.status == Status.WAITING:
                endings.cancel(code, user.pk)
            elif state.match.status == Status.PLAYING:
                endings.resign_match(code, user.pk)


def recheck_sockets(user: User) -> None:
    """Have this user's sockets prove again who they are. Those that cannot are closed."""
    events.publish(events.user_topic(user.pk), {"type": "recheck"})


def close_session_sockets(user: User, session_key: str) -> None:
    event = {"type": "signed_out", "session": session_digest(session_key)}
    events.publish(events.user_topic(user.pk), event)


def session_digest(session_key: str) -> str:
    return hashlib.sha256(session_key.encode()).hexdigest()


def refresh_open_matches(user: User) -> None:
    """Show a changed name on the boards where it stands."""
    for code in _codes(Seat.objects.filter(user=user, outcome=Outcome.OPEN)):
        with locked(code) as state:
            flow.save_change(state)


def _codes(seats: QuerySet[Seat]) -> list[str]:
    return list(seats.order_by("match").values_list("match__code", flat=True))
