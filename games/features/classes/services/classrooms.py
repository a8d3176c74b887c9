"""Making a class, letting people in and out, and deleting it."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.features.classes import limits
from games.features.classes.models import Classroom
from games.features.classes.queries.circles import may_belong
from games.features.classes.roster import require_room
from games.features.classes.services import pupils
from games.features.classes.services.guards import (
    class_lock,
    locked_class,
    real_name,
    require_teacher,
)
from games.features.groups.models import MAX_TITLE, Group, Member
from games.features.tournaments.models import Attendance
from games.features.tournaments.queries import people_of
from games.features.tournaments.services import entrants, hosting
from games.models import Match, Status, User
from games.models.classes import new_secret
from games.models.match import CODE, new_code
from games.queries.people import may_meet
from games.runtime import refusals
from games.services import endings, flow, names, removal, sign_outs
from games.services.locking import exclusive, locked, writing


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
            if made := teacher.memberships.organisers().filter(group__code=code).first():
                return made.group.classroom
            if not Group.objects.filter(code=code).exists():
                classroom.code = code
        classroom.save()
        classroom.members.create(user=teacher, name=teacher.name, is_organiser=True)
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
    if is_open != bool(teacher.group.classroom.pupil_code):
        _update(teacher, pupil_code=new_code() if is_open else "")


def set_inviting(teacher: Member, is_open: bool) -> None:
    if is_open != bool(teacher.group.classroom.teacher_code):
        _update(teacher, teacher_code=new_secret() if is_open else "")


def set_plays_anyone(teacher: Member, plays_anyone: bool) -> None:
    _update(teacher, plays_anyone=plays_anyone)
    if not plays_anyone:
        for member in teacher.group.members.filter(card__isnull=False).select_related("user"):
            part_from_strangers(member.user)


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
        if member and (member.is_organiser or not teaches):
            return member
        if not code or code != (classroom.teacher_code if teaches else classroom.pupil_code):
            raise refusals.NotFound(_("That code no longer works. Ask the teacher for a new one."))
        if not may_belong(user, classroom):
            raise refusals.Forbidden(_("You can join only a class of your own teachers."))
        peers = classroom.members.filter(is_organiser=teaches).count()
        if not teaches:
            require_room(peers + 1)
        elif peers >= limits.MAX_TEACHERS:
            raise refusals.Refusal(_("This class has as many teachers as it can."))
        else:
            Classroom.objects.filter(pk=classroom.pk).update(teacher_code="")
        member = member or Member(group=classroom, user=user)
        member.name, member.is_organiser, member.namesake = name, teaches, 1
        if not teaches:
            pupils.number_namesakes(classroom.pk, [member])
        member.save()
        return member


def dismiss(asker: Member, member: Member) -> None:
    """Leaving, or a teacher's removal. An account that the class still manages is deleted."""
    is_managed = pupils.is_managed(member)
    if asker.pk != member.pk or is_managed:
        require_teacher(asker)
    if is_managed:
        removal.delete_user(member.user)
        return
    with locked_class(member.group_id) as classroom:
        if member.is_organiser and classroom.members.organisers().count() == 1:
            raise refusals.Refusal(_("A class needs a teacher. Invite another, or delete it."))
        member.delete()
        for entrant in member.user.entries.filter(tournament__group=classroom):
            entrants.leave(entrant)
        sign_outs.recheck_sockets(member.user)
    part_from_strangers(member.user)


def delete(teacher: Member) -> None:
    require_teacher(teacher)
    with locked_class(teacher.group_id) as classroom:
        classroom.members.organisers().delete()
    clear_untaught()


def forget_teacher(user: User) -> None:
    """A class goes with its last teacher."""
    if user.memberships.organisers().exists():
        transaction.on_commit(clear_untaught, robust=True)


def clear_untaught() -> None:
    """In short transactions. If a restart cuts it off, the hourly duty finishes it."""
    for classroom in Classroom.objects.exclude(members__is_organiser=True):
        with class_lock(classroom.pk):  # whatever was being added to it is in by now
            staying = classroom.members.exclude(card__released=False)
            users = [member.user for member in staying.select_related("user")]
        for tournament in classroom.tournaments.filter(finished=False):
            hosting.call_off(tournament)
        with writing():
            Match.objects.filter(pairing__tournament__group=classroom).update(players_only=True)
            Classroom.objects.filter(pk=classroom.pk).delete()
        for user in users:
            part_from_strangers(user)
    unclaimed = User.objects.filter(card__released=False, card__member=None)
    for user in unclaimed:
        removal.delete_user(user)


def _update(teacher: Member, **columns: object) -> None:
    require_teacher(teacher)
    with writing():
        Classroom.objects.filter(pk=teacher.group_id).update(**columns)


def part_from_strangers(user: User) -> None:
    """For either side. A match between them ends with no winner."""
    seated, called = user.seats.open().values("match"), user.calls.values("match")
    invited = Q(pk__in=called) | Q(invited=user, status=Status.WAITING)
    own = Match.objects.filter(Q(pk__in=seated) | invited)
    for code in own.values_list("code", flat=True):
        with suppress(refusals.UnknownMatch), locked(code) as state:
            if state.match.is_over or may_meet(*state.people):
                flow.save_change(state)  # which sends away onlookers from outside
            else:
                is_begun = state.match.status == Status.PLAYING
                endings.close_room(state, Status.ABANDONED if is_begun else Status.CANCELLED)
    for entrant in user.entries.filter(attendance=Attendance.IN, tournament__finished=False):
        if not may_meet(*people_of(entrant.tournament)):
            entrants.leave(entrant)
