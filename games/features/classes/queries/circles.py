"""Whom an account that a class made may play: that class, and others of the same teachers.

Anyone can make a class, so a place in one is not enough.
"""

from collections import defaultdict

from django.db.models import QuerySet

from games.models import Card, Classroom, Member, User


def circles(user_ids: list[int]) -> list[set[int]]:
    found = {pk: {pk} for pk in _kept().filter(user__in=user_ids).values_list("user", flat=True)}
    members: dict[int, set[int]] = defaultdict(set)
    teachers: dict[int, set[int]] = defaultdict(set)
    homes: dict[int, int] = {}
    theirs = Member.objects.filter(user__in=list(found)).values("classroom")
    places = Member.objects.filter(classroom__in=theirs)
    for classroom, user, teaches, has_card in places.values_list(
        "classroom", "user", "teaches", "has_card"
    ):
        members[classroom].add(user)
        if teaches:
            teachers[classroom].add(user)
        if has_card and user in found:
            homes[user] = classroom
    for user, home in homes.items():
        for classroom, people in members.items():
            if user in people and (classroom == home or teachers[classroom] & teachers[home]):
                found[user] |= people
    return list(found.values())


def may_belong(user: User, classroom: Classroom) -> bool:
    if not (user.is_private and _kept().filter(user=user).exists()):
        return True
    home = user.memberships.filter(has_card=True).values("classroom")
    own_teachers = Member.objects.filter(teaches=True, classroom__in=home).values("user")
    return classroom.members.filter(teaches=True, user__in=own_teachers).exists()


def _kept() -> QuerySet[Card]:
    let_out = Member.objects.filter(has_card=True, classroom__plays_anyone=True)
    return Card.objects.exclude(user__in=let_out.values("user"))
