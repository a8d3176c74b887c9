"""Whom an account that a class made may play: that class, and others of the same teachers.

Anyone can make a class, so a place in one is not enough.
"""

from collections import defaultdict

from django.db.models import QuerySet

from games.features.classes.models import Card, Classroom
from games.features.groups.models import Member
from games.models import User


def circles(user_ids: list[int]) -> list[set[int]]:
    homes = dict(_kept().filter(user__in=user_ids).values_list("user", "member__group"))
    members: dict[int | None, set[int]] = defaultdict(set)
    teachers: dict[int | None, set[int]] = defaultdict(set)
    theirs = Member.objects.filter(user__in=list(homes)).values("group")
    places = Member.objects.filter(group__in=theirs).values_list("group", "user", "is_organiser")
    for group, user, is_organiser in places:
        members[group].add(user)
        if is_organiser:
            teachers[group].add(user)

    def circle(user: int, home: int | None) -> set[int]:
        joined = (group for group, people in members.items() if user in people)
        allowed = (group for group in joined if group == home or teachers[group] & teachers[home])
        return {user}.union(*(members[group] for group in allowed))

    return [circle(user, home) for user, home in homes.items()]


def may_belong(user: User, classroom: Classroom) -> bool:
    if not (user.is_private and _kept().filter(user=user).exists()):
        return True
    own_teachers = Member.objects.organisers().filter(group__members__card__user=user)
    return classroom.members.organisers().filter(user__in=own_teachers.values("user")).exists()


def _kept() -> QuerySet[Card]:
    return Card.objects.exclude(member__group__classroom__plays_anyone=True)
