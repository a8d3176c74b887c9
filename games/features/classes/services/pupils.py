"""The accounts that a class makes: private, with a made-up username and a card for a password."""

import secrets
from itertools import count
from typing import NamedTuple

from django.db import IntegrityError
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.features.classes import limits
from games.features.classes.models import SECRET, Card, Classroom
from games.features.classes.roster import require_room
from games.features.classes.services.guards import locked_class, real_name, require_teacher
from games.features.groups.models import Member
from games.features.tournaments.services.locking import announce
from games.models import User
from games.models.classes import new_secret
from games.names import MAX_NAME, guest_name, name_key
from games.names.looks import look_key
from games.runtime import refusals
from games.services import names, removal, sign_outs, standings
from games.services.locking import exclusive, writing


class Newcomer(NamedTuple):
    name: str
    user: User


def add(teacher: Member, address: str, pupil_names: list[str], size: int | None = None) -> None:
    """Given the `size` that the class was seen to have, a second press adds nobody."""
    require_teacher(teacher)
    newcomers = prepare(teacher.user, address, pupil_names)
    with locked_class(teacher.group_id) as classroom:
        listed = classroom.members.players().order_by("pk")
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
        User.objects.bulk_create(newcomer.user for newcomer in newcomers)
    except IntegrityError:  # one of the usernames went in this very moment
        raise refusals.Refusal(_("That did not go through. Please try again.")) from None
    members = [Member(group=classroom, user=user, name=name) for name, user in newcomers]
    number_namesakes(classroom.pk, members)
    Member.objects.bulk_create(members)
    Card.objects.bulk_create(Card(user=member.user, member=member) for member in members)


def card_of(member: Member) -> Card | None:
    """Only the class that made an account has its card."""
    return Card.objects.filter(member=member).first()


def is_managed(member: Member) -> bool:
    card = card_of(member)
    return card is not None and not card.released


def rename(teacher: Member, pupil: Member, name: str) -> None:
    require_teacher(teacher)
    renamed = Member(pk=pupil.pk, name=real_name(name), namesake=pupil.namesake)
    with locked_class(pupil.group_id):
        if name_key(renamed.name) != name_key(pupil.name):
            number_namesakes(pupil.group_id, [renamed])
        Member.objects.filter(pk=pupil.pk).update(name=renamed.name, namesake=renamed.namesake)
        for tournament in pupil.group.tournaments.filter(finished=False):
            announce(tournament)


def replace_card(teacher: Member, pupil: Member, old_secret: str | None = None) -> None:
    """Whoever used the old one is signed out. Given the one seen, a second press does nothing."""
    card = _require_card(teacher, pupil)
    if old_secret and not SECRET.fullmatch(old_secret):
        raise refusals.Malformed
    with writing():
        current = Card.objects.filter(pk=card.pk, secret=old_secret or card.secret)
        if current.update(secret=new_secret()):
            sign_outs.sign_out_everywhere(pupil.user)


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
        standings.relist(user)
        removal.keep_matches_hidden(user)
        sign_outs.sign_out_everywhere(user)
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


def number_namesakes(classroom_id: int, pupils: list[Member]) -> None:
    """The second of a name is "Sam Lee (2)", and stays so when the first has gone.

    For new or renamed pupils, under the class's lock.
    """
    changed = [pupil.pk for pupil in pupils if pupil.pk]
    others = Member.objects.players().filter(group=classroom_id).exclude(pk__in=changed)
    shown = {name_key(str(other)) for other in others}
    latest = {name_key(other.name): other.namesake for other in others.order_by("namesake")}
    for pupil in pupils:
        for namesake in count(latest.get(key := name_key(pupil.name), 0) + 1):
            pupil.namesake = latest[key] = namesake
            if name_key(str(pupil)) not in shown:  # a list may have its own "Sam Lee (2)"
                break
        shown.add(name_key(str(pupil)))
