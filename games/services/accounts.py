"""Guests, accounts and the way from one to the other."""

import hashlib
import secrets

from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.db.models import Exists, F, OuterRef, QuerySet
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.models import Match, Outcome, Seat, Status, User
from games.models.user import NAME_TAKEN
from games.names import guest_name, name_key
from games.runtime import events, limits, refusals
from games.runtime.addresses import address_of
from games.services import belongings, endings, flow, mail, names, standings
from games.services.locking import exclusive, locked, writing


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
    refresh_open_matches(guest)


def sign_up(address: str, guest: User | None, name: str, password: str, email: str = "") -> User:
    """A guest becomes the account, and so keeps everything."""
    limits.NEW_USERS.spend(address)
    names.check_username(name)
    user = User.objects.get(pk=guest.pk) if guest else User()
    user.username, user.email, user.display_name, user.is_guest = name, email, "", False
    user.language = get_language() or ""
    user.set_password(password)
    try:
        with exclusive("names"):
            names.require_untaken(name)  # again: hashing took a while
            if guest and not User.objects.filter(pk=guest.pk, is_guest=True).exists():
                raise refusals.Refusal(_("You have just signed up. Sign in under that name."))
            user.save()
            standings.relist(user)
    except IntegrityError:
        raise refusals.Malformed(NAME_TAKEN) from None
    refresh_open_matches(user)
    return user


def check_password(request: HttpRequest, name: str, password: str) -> User:
    """Only failures count against the limits. Raises `BadCredentials` or `TooFast`."""
    address, name = address_of(request), names.signing_in_as(name)
    limits.SIGN_INS_FROM_ADDRESS.check(address)  # first, or each new name would be remembered
    limits.SIGN_INS_FOR_NAME.spend(address, name_key(name))
    limits.SIGN_INS_FROM_ADDRESS.spend(address)
    if banned := User.objects.filter(name_key=name_key(name), is_active=False).first():
        raise refusals.Banned if banned.check_password(password) else refusals.BadCredentials
    user = authenticate(request, username=name, password=password)
    if not isinstance(user, User):
        raise refusals.BadCredentials
    limits.SIGN_INS_FOR_NAME.refund(address, name_key(name))
    limits.SIGN_INS_FROM_ADDRESS.refund(address)
    return user


def adopt_guest(guest: User, account: User) -> None:
    """Move a guest's matches to an account, except any that would seat it against itself."""
    with writing():
        open_seats = Seat.objects.filter(user=guest, outcome=Outcome.OPEN)
        # The latest may still be on a screen, which must learn of it.
        latest = _codes(Seat.objects.filter(user=guest))[-1:]
        for code in dict.fromkeys(_codes(open_seats) + latest):
            with locked(code) as state:
                if state.match.status == Status.WAITING and state.match.invited_id == account.pk:
                    endings.close_room(state, Status.CANCELLED)
                elif state.seat_of(account.pk) is None:
                    Seat.objects.filter(match=state.match, user=guest).update(user=account)
                    flow.save_change(state)
        shared = Seat.objects.filter(user=account, match=OuterRef("match"))
        Seat.objects.filter(~Exists(shared), user=guest).update(user=account)
        Match.objects.filter(invited=guest).exclude(seats__user=account).update(invited=account)
        belongings.hand_over(guest, account)
        if guest.chose_language and not account.chose_language:
            choose_language(account, guest.language)


def choose_language(user: User, language: str) -> None:
    user.language, user.chose_language = language, True
    with writing():
        User.objects.filter(pk=user.pk).update(language=language, chose_language=True)


def remember_language(user: User) -> None:
    """What is sent to a user later is in the language that they are reading now."""
    if (language := get_language() or "") != user.language and not user.chose_language:
        with writing():
            User.objects.filter(pk=user.pk).update(language=language)


def set_mail(user: User, email: str, email_on_turn: bool) -> None:
    """The old address is told of a change, in case its owner did not make it."""
    with writing():
        old = User.objects.values_list("email", flat=True).get(pk=user.pk)
        User.objects.filter(pk=user.pk).update(email=email, email_on_turn=email_on_turn)
        if old and old != email:
            mail.post("address_changed", user, {"new_address": email}, address=old)


def change_name(user: User, name: str) -> None:
    """For the player. Raises `Malformed` or `TooFast`."""
    if name != user.username:
        names.check_username(name, user)
        limits.RENAMES.spend(user.pk)
        _store_name(user, name)


def rename(user: User, name: str) -> None:
    """For the operator, who may use a reserved name. Raises `ValidationError`."""
    user.username = name
    user.full_clean()
    try:
        _store_name(user, user.username)
    except refusals.Malformed as refusal:
        raise ValidationError(refusal.detail) from None


def _store_name(user: User, name: str) -> None:
    with exclusive("names"):
        names.require_untaken(name, user)
        user.username = name
        user.save(update_fields=["username", "name_key", "name_look"])
    refresh_open_matches(user)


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


def keep_matches_hidden(user: User) -> None:
    """For a private account that is about to be deleted, or made public."""
    Match.objects.filter(seats__user=user).update(players_only=True)


def sign_out_everywhere(user: User) -> None:
    """Call it in a transaction."""
    User.objects.filter(pk=user.pk).update(sign_outs=F("sign_outs") + 1)
    user.refresh_from_db(fields=["sign_outs"])
    user.tokens.all().delete()
    recheck_sockets(user)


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
