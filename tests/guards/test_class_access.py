"""Every route of classes, tried by everyone in and around one. test_access.py counts these rows."""

import json

import pytest
from django.db import transaction
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from games.features.classes.models import Card, Classroom, Homework, Task
from games.features.classes.services import classrooms, contests
from games.features.groups.models import Group, Member
from games.features.tournaments.models import Tournament
from games.features.tournaments.services.hosting import Plan
from games.models import Match, User
from games.services import tokens
from tests.features.classes.steps import NAMES, set_homework, taught_by
from tests.support import play

pytestmark = pytest.mark.django_db

# The addresses name the pupil. The other teacher has a class of their own.
ROLES = ("teacher", "second teacher", "pupil", "classmate", "other teacher", "guest", "nobody")
MEMBERS = (200, 200, 200, 200, 404, 404, 404)
TEACHERS = (200, 200, 403, 403, 404, 404, 404)
TEACHERS_ACT = (302, 302, 403, 403, 404, 404, 404)
MEMBERS_ACT = (302, 302, 302, 302, 404, 404, 404)
ANYONE, SENT_ON = (200,) * 7, (302,) * 7
GROWN_UPS = (200, 200, 403, 403, 200, 302, 302)
NEW_HOMEWORK = {"title": "Two", "due": "today", "numbers": "2"}

# Method, route, what its address names, the form, and each role's status.
TABLE = [
    ("GET", "groups", "", {}, ANYONE),
    ("GET", "worksheets", "", {}, ANYONE),
    ("GET", "worksheet", "", {}, (422,) * 7),
    ("GET", "blank-grids", "", {"rows": 3, "cols": 3, "grids": 1}, ANYONE),
    ("GET", "class-create", "", {}, GROWN_UPS),
    ("POST", "class-create", "", {"title": "New", "roster": "Kim"}, GROWN_UPS),
    ("POST", "api:create_class", "", {"title": "New", "roster": "Kim"}, (*GROWN_UPS[:5], 403, 401)),
    ("GET", "class", "code", {}, MEMBERS),
    ("GET", "class-cards", "code", {}, TEACHERS),
    ("GET", "class-settings", "code", {}, TEACHERS),
    ("POST", "class-settings", "code", {"title": "Ours"}, TEACHERS_ACT),
    ("GET", "class-add", "code", {}, TEACHERS),
    ("POST", "class-add", "code", {"names": "Kim"}, TEACHERS_ACT),
    ("POST", "class-delete", "code", {}, TEACHERS_ACT),
    ("POST", "class-tournament", "code", {}, TEACHERS_ACT),
    ("GET", "class-join", "pupil_code", {}, (200, 200, 200, 200, 200, 302, 302)),
    ("POST", "class-join", "pupil_code", {"name": "Kim"}, SENT_ON),
    ("GET", "pupil", "code member", {}, TEACHERS),
    ("POST", "pupil", "code member", {"name": "Kim"}, TEACHERS_ACT),
    ("POST", "pupil-card", "code member", {}, TEACHERS_ACT),
    ("POST", "pupil-release", "code member", {}, TEACHERS_ACT),
    ("POST", "class-remove", "code member", {}, TEACHERS_ACT),
    ("GET", "card", "secret", {}, ANYONE),
    ("POST", "card", "secret", {}, SENT_ON),
    ("POST", "claim-account", "", {}, SENT_ON),
    ("GET", "homework-assign", "code", {}, TEACHERS),
    ("POST", "homework-assign", "code", NEW_HOMEWORK, TEACHERS_ACT),
    ("GET", "homework", "code homework", {}, MEMBERS),
    ("POST", "homework-change", "code homework", {"delete": ""}, TEACHERS_ACT),
    ("POST", "homework-play", "code homework", {"level": "beginner"}, MEMBERS_ACT),
    ("GET", "homework-marks", "code homework", {}, TEACHERS),
    ("GET", "homework-xlsx", "code homework", {}, TEACHERS),
    ("GET", "homework-tries", "code homework member", {}, TEACHERS),
    # This class's rows, asked for through the other teacher's own class.
    ("GET", "pupil", "other member", {}, (404,) * 7),
    ("POST", "pupil-card", "other member", {}, (404,) * 7),
    ("GET", "homework-marks", "other homework", {}, (404,) * 7),
    # What the class's tournament and its pupils do to routes that are otherwise open.
    ("GET", "profile", "username", {}, MEMBERS),
    ("GET", "tournament", "cup", {}, MEMBERS),
    ("GET", "tournament-chart", "cup", {}, MEMBERS),
    ("POST", "tournament-join", "cup", {}, MEMBERS_ACT),
    ("GET", "tournament-host", "cup", {}, TEACHERS),
    ("GET", "tournament-results", "cup", {}, TEACHERS),
    *(("GET", name, "board", {}, MEMBERS) for name in ("match", "replay", "preview", "export")),
]


class School:
    def __init__(self, ada, bo):
        teacher, (pupil, classmate, _third) = taught_by(ada)
        other, _pupils = taught_by(play.account("Cy"), [])
        classrooms.set_inviting(teacher, True)
        classrooms.set_joining(teacher, True)
        (classroom := teacher.group.classroom).refresh_from_db()
        classrooms.join(classroom, classroom.teacher_code, bo, "")
        cup = contests.start(teacher, Plan())
        self.users = [ada, bo, pupil.user, classmate.user, other.user, play.guest(), None]
        self.parts = {
            "code": classroom.code,
            "other": other.group.classroom.code,
            "pupil_code": classroom.pupil_code,
            "member": pupil.pk,
            "username": pupil.user.username,
            "secret": pupil.user.card.secret,
            "homework": set_homework(teacher).pk,
            "cup": cup.code,
            "board": cup.pairings.exclude(match=None).get().match.code,
        }

    def send(self, client, method, name, at, data):
        path = reverse(name, args=[self.parts[part] for part in at.split()])
        if name.startswith("api:"):
            return client.post(path, json.dumps(data), "application/json")
        data = data | {"due": timezone.localdate()} if "due" in data else data
        return client.get(path, data) if method == "GET" else client.post(path, data)


def browser_of(user, **options):
    client = Client(**options)
    if user:
        client.force_login(user)
        client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(user)}"
    return client


def everything():
    models = (Group, Member, Classroom, Card, Homework, Task, Tournament, Match, User)
    return [list(model.objects.order_by("pk").values()) for model in models]


def test_who_may_do_what(ada, bo):
    school, wrong = School(ada, bo), []
    for *route, expected in TABLE:
        statuses = []
        for role, user in zip(ROLES, school.users, strict=True):
            with transaction.atomic():
                client = browser_of(user)
                before, response = everything(), school.send(client, *route)
                statuses.append(response.status_code)
                if route[0] == "GET" or response.status_code >= 400:
                    assert everything() == before, (route, role)
                if role in ROLES[4:] and route[1] != "card" and response.status_code != 302:
                    assert not any(name in response.text for name in NAMES), (route, role)
                transaction.set_rollback(True)
        if tuple(statuses) != expected:
            wrong.append((route, statuses))
    assert wrong == []


def test_no_page_takes_a_post_without_its_csrf_token(ada, bo):
    school, client = School(ada, bo), browser_of(ada, enforce_csrf_checks=True)
    pages = [row[1:4] for row in TABLE if not row[1].startswith("api:")]
    assert [it for it in pages if school.send(client, "POST", *it).status_code != 403] == []
