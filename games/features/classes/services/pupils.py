"""The accounts that a class makes: private, with a made-up username and a card for a password."""

import secrets
from typing import NamedTuple

from django.db import IntegrityError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.features.classes import limits
from games.features.classes.roster import require_room
from games.features.classes.services import namesakes
from games.features.classes.services.guards import locked_class, real_name, require_teacher
from games.models import Card, Classroom, Member, User
from games.models.classes import SECRET, new_secret
from games.names import MAX_NAME, guest_name, name_key
from games.names.looks import look_key
from games.runtime import refusals
from games.services import accounts, names, standings
from games.services.locking import exclusive, writing


class Newcomer(NamedTuple):
    name: str
    user: User


def add(teacher: Member, address: str, pupil_names: list[str], size: int | None = None) -> None:
    """Given the `size` that the class was seen to have, a second press adds nobody."""
    require_teacher(teacher)
    newcomers = prepare(teacher.user, address, pupil_names)
    with locked_class(teacher.classroom_id) as classroom:
        listed = classroom.members.filter(teaches=False).order_by("pk")
        present = list(listed.values_list("name", flat=True))
        if size is None or present[size:] != [newcomer.name for newcomer in newcomers]:
            require_room(len(present) + len(newcomers))
            store(classroom, newcomers)


def prepare(teacher: User, address: str, pupil_names: list[str]) -> list[Newcomer]:
    """Everything slow, before any lock is taken."""
    require_room(len(pupil_names))
    checked = list(map(real_name, pupil_names))
    for _pupil in checked:
        limits.NEW_PUPILS.spend(teacher.pk)
        limits.NEW_PUPILS.spend(address)
    users: dict[str, User] = {}
    while missing := len(checked) - len(users):
        drawn = {user.name_key: user for user in (_new_user() for _try in range(missing))}
        taken = set(User.objects.filter(name_key__in=drawn).values_list("name_key", flat=True))
        users |= {key: user for key, user in drawn.items() if key not in taken}
    return list(map(Newcomer, checked, users.values()))


def store(classroom: Classroom, newcomers: list[Newcomer]) -> None:
    try:
        users = User.objects.bulk_create(newcomer.user for newcomer in newcomers)
    except IntegrityError:  # one of the usernames went in this very moment
        raise refusals.Refusal(_("That did not go through. Please try again.")) from None
    Card.objects.bulk_create(Card(user=user) for user in users)
    members = [
        Member(classroom=classroom, user=user, name=name, has_card=True) for name, user in newcomers
    ]
    namesakes.number(classroom.pk, members)
    Member.objects.bulk_create(members)


def card_of(member: Member) -> Card | None:
    """Only the class that made an account has its card."""
    return Card.objects.filter(user=member.user_id).first() if member.has_card else None


def is_managed(member: Member) -> bool:
    card = card_of(member)
    return card is not None and not card.released


def rename(teacher: Member, pupil: Member, name: str) -> None:
    require_teacher(teacher)
    renamed = Member(pk=pupil.pk, name=real_name(name), namesake=pupil.namesake)
    with locked_class(pupil.classroom_id):
        if name_key(renamed.name) != name_key(pupil.name):
            namesakes.number(pupil.classroom_id, [renamed])
        Member.objects.filter(pk=pupil.pk).update(name=renamed.name, namesake=renamed.namesake)


def replace_card(teacher: Member, pupil: Member, old_secret: str | None = None) -> None:
    """Whoever used the old one is signed out. Given the one seen, a second press does nothing."""
    card = _require_card(teacher, pupil)
    if old_secret and not SECRET.fullmatch(old_secret):
        raise refusals.Malformed
    with writing():
        current = Card.objects.filter(pk=card.pk, secret=old_secret or card.secret)
        if current.update(secret=new_secret()):
            accounts.sign_out_everywhere(pupil.user)


def release(teacher: Member, pupil: Member) -> None:
    """The pupil may now choose a username and a password. Until then the card still works."""
    card = _require_card(teacher, pupil)
    with writing():
        Card.objects.filter(pk=card.pk).update(released=True)


def claim(user: User, username: str, password: str) -> None:
    """A released account becomes an ordinary one. Its card, and every other session, ends."""
    if username != user.username:
        names.check_username(username, user)
    user.set_password(password)
    with exclusive("names"):
        if not Card.objects.filter(user=user, released=True).delete()[0]:
            raise refusals.Forbidden(_("Your teacher has not released this account."))
        names.require_untaken(username, user)
        user.username, user.is_private = username, False
        user.save()
        user.memberships.update(has_card=False)
        standings.relist(user)
        accounts.keep_matches_hidden(user)
        accounts.sign_out_everywhere(user)
    user.refresh_from_db()


def _require_card(teacher: Member, pupil: Member) -> Card:
    require_teacher(teacher)
    if card := card_of(pupil):
        return card
    raise refusals.Refusal(_("This pupil signs in with a password of their own."))


def _new_user() -> User:
    """Such as AmberFox4725, which says nothing of the pupil."""
    words = "".join(guest_name().split())[: MAX_NAME - 4]
    username = words + "".join(secrets.choice("23457") for _digit in range(4))
    user = User(username=username, is_private=True, language=get_language() or "")
    user.name_key, user.name_look = name_key(username), look_key(username)
    user.set_unusable_password()
    return user
