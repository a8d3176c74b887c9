"""Signing up and in, and what a player can change about their account."""

from django.contrib.auth import authenticate
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.models import User
from games.models.user import NAME_TAKEN
from games.names import name_key
from games.runtime import limits, refusals
from games.runtime.addresses import address_of
from games.services import flow, mail, names, standings
from games.services.locking import exclusive, writing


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
    flow.refresh_open_matches(user)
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
    flow.refresh_open_matches(user)
