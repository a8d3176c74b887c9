"""Making a class, letting people in, and deleting it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.features.classes import limits
from games.features.classes.queries.circles import may_belong
from games.features.classes.roster import require_room
from games.features.classes.services import namesakes, parting, pupils
from games.features.classes.services.guards import (
    class_lock,
    locked_class,
    real_name,
    require_teacher,
)
from games.features.tournaments.services import nights
from games.models import Classroom, Match, Member, User
from games.models.classes import MAX_TITLE, new_secret
from games.models.match import CODE, new_code
from games.runtime import refusals
from games.services import accounts, deletion, names
from games.services.locking import exclusive, writing


def create(
    teacher: User, address: str, title: str, pupil_names: list[str], code: str = ""
) -> Classroom:
    """Asked twice with the same `code`, it makes one class."""
    require_own_account(teacher)
    classroom = Classroom(title=checked_title(title))
    newcomers = pupils.prepare(teacher, address, pupil_names)
    limits.NEW_CLASSES.spend(teacher.pk)
    with exclusive(f"classes of {teacher.pk}"):
        if CODE.fullmatch(code):
            if made := teacher.memberships.filter(classroom__code=code, teaches=True).first():
                return made.classroom
            if not Classroom.objects.filter(code=code).exists():
                classroom.code = code
        classroom.save()
        Member.objects.create(classroom=classroom, user=teacher, name=teacher.name, teaches=True)
        pupils.store(classroom, newcomers)
    return classroom


def require_own_account(user: User) -> None:
    if user.is_guest or user.is_bot or user.is_private:
        raise refusals.Forbidden(_("A teacher needs an account of their own. Sign up first."))


def checked_title(typed: str) -> str:
    if title := names.checked_title(typed, MAX_TITLE):
        return title
    raise refusals.Malformed(_("Give it a title."))


def retitle(teacher: Member, title: str) -> None:
    _update(teacher, title=checked_title(title))


def set_joining(teacher: Member, is_open: bool) -> None:
    """Opening it again gives a new code."""
    if is_open != bool(teacher.classroom.pupil_code):
        _update(teacher, pupil_code=new_code() if is_open else "")


def set_inviting(teacher: Member, is_open: bool) -> None:
    if is_open != bool(teacher.classroom.teacher_code):
        _update(teacher, teacher_code=new_secret() if is_open else "")


def set_plays_anyone(teacher: Member, plays_anyone: bool) -> None:
    _update(teacher, plays_anyone=plays_anyone)
    if not plays_anyone:
        for member in teacher.classroom.members.filter(has_card=True).select_related("user"):
            parting.part_from_strangers(member.user)


def join(classroom: Classroom, code: str, user: User, name: str) -> Member:
    """With the class's code as a pupil; with an invitation, which works once, as a teacher."""
    teaches = code == classroom.teacher_code
    if teaches:
        require_own_account(user)
    elif user.is_guest or user.is_bot:
        raise refusals.Forbidden(_("Only a person with an account can join a class."))
    name = user.name if teaches else real_name(name)
    with locked_class(classroom.pk) as classroom:
        member = classroom.members.filter(user=user).first()
        if member and (member.teaches or not teaches):
            return member
        if not code or code != (classroom.teacher_code if teaches else classroom.pupil_code):
            raise refusals.NotFound(_("That code no longer works. Ask the teacher for a new one."))
        if not may_belong(user, classroom):
            raise refusals.Forbidden(_("You can join only a class of your own teachers."))
        peers = classroom.members.filter(teaches=teaches).count()
        if not teaches:
            require_room(peers + 1)
        elif peers >= limits.MAX_TEACHERS:
            raise refusals.Refusal(_("This class has as many teachers as it can."))
        else:
            Classroom.objects.filter(pk=classroom.pk).update(teacher_code="")
        member = member or Member(classroom=classroom, user=user)
        member.name, member.teaches, member.namesake = name, teaches, 1
        if not teaches:
            namesakes.number(classroom.pk, [member])
        member.save()
        return member


def dismiss(asker: Member, member: Member) -> None:
    """Leaving, or a teacher's removal. An account that the class still manages is deleted."""
    is_managed = pupils.is_managed(member)
    if asker.pk != member.pk or is_managed:
        require_teacher(asker)
    if is_managed:
        deletion.delete_user(member.user)
        return
    with locked_class(member.classroom_id) as classroom:
        if member.teaches and classroom.members.filter(teaches=True).count() == 1:
            raise refusals.Refusal(_("A class needs a teacher. Invite another, or delete it."))
        member.delete()
        for entrant in member.user.entries.filter(night__classroom=classroom):
            nights.leave(entrant)
        accounts.recheck_sockets(member.user)
    parting.part_from_strangers(member.user)


def delete(teacher: Member) -> None:
    require_teacher(teacher)
    with locked_class(teacher.classroom_id) as classroom:
        classroom.members.filter(teaches=True).delete()
    clear_untaught()


def forget_teacher(user: User) -> None:
    """A class goes with its last teacher."""
    if user.memberships.filter(teaches=True).exists():
        transaction.on_commit(clear_untaught, robust=True)


def clear_untaught() -> None:
    """In short transactions. If a restart cuts it off, the hourly duty finishes it."""
    for classroom in Classroom.objects.exclude(members__teaches=True):
        with class_lock(classroom.pk):  # whatever was being added to it is in by now
            staying = classroom.members.exclude(has_card=True, user__card__released=False)
            users = [member.user for member in staying.select_related("user")]
        for night in classroom.tournaments.filter(finished=False):
            nights.call_off(night)
        with writing():
            Match.objects.filter(pairing__night__classroom=classroom).update(players_only=True)
            Classroom.objects.filter(pk=classroom.pk).delete()
        for user in users:
            parting.part_from_strangers(user)
    unclaimed = User.objects.filter(card__released=False).exclude(memberships__has_card=True)
    for user in unclaimed:
        deletion.delete_user(user)


def _update(teacher: Member, **columns: object) -> None:
    require_teacher(teacher)
    with writing():
        Classroom.objects.filter(pk=teacher.classroom_id).update(**columns)
