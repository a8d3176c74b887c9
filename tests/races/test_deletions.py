"""Something is deleted while a request that needs it is under way."""

from functools import partial

import pytest
from django.db.models.signals import post_init

from games.features.archive.services import imports
from games.features.classes.models import Card, Classroom
from games.features.classes.services import classrooms, pupils
from games.models import Match, User
from games.operations.audit import differences
from games.records import read
from games.runtime import refusals
from games.services import removal, rooms
from tests.features.classes.steps import taught_by
from tests.races.test_services import TRIES, race
from tests.support import play

pytestmark = pytest.mark.django_db(transaction=True)


def record(number):
    return read(
        f"9,9\n({number % 8 + 1}, {number // 8 + 1}) - ({number % 8 + 1}, {number // 8 + 2})"
    )


def test_an_account_that_is_deleted_during_its_import_leaves_no_game():
    def import_until_refused(user):
        for number in range(25):
            imports.keep(user, record(number), None)

    for _ in range(TRIES):
        user = play.guest()
        race(partial(import_until_refused, user), partial(removal.delete_user, user))
        assert (Match.objects.count(), User.objects.count()) == (0, 0)


def test_a_class_that_is_deleted_while_pupils_are_added_leaves_no_account(ada):
    for _ in range(TRIES):
        teacher, _pupils = taught_by(ada)
        adding = partial(pupils.add, teacher, "127.0.0.1", ["A", "B"])
        race(adding, adding, partial(classrooms.delete, teacher))
        assert (list(User.objects.all()), Classroom.objects.count()) == ([ada], 0)


def test_accounts_that_were_left_so_are_cleared_away(ada):
    teacher, (released, *_others) = taught_by(ada)
    pupils.release(teacher, released)
    Classroom.objects.all().delete()
    classrooms.clear_untaught()
    assert set(User.objects.all()) == {ada, released.user}


def test_a_service_refuses_a_user_who_has_gone(ada, bo):
    code = rooms.open_room(ada, play.small()).match.code
    removal.delete_user(bo)
    for attempt in (partial(rooms.join, code, bo), partial(imports.keep, bo, record(0), None)):
        with pytest.raises(refusals.Gone):
            attempt()


def test_a_card_whose_pupil_is_removed_as_it_signs_in_is_refused(ada, client):
    card = taught_by(ada)[1][0].user.card

    def remove(instance, **_signal):
        post_init.disconnect(remove, Card)
        race(partial(removal.delete_user, card.user))

    post_init.connect(remove, Card)
    assert client.post(card.get_absolute_url()).status_code == 404
    assert client.get("/").context["user"].is_anonymous


def test_no_request_that_races_a_deletion_fails(ada, as_user):
    for _ in range(TRIES):
        teacher, (pupil, *_others) = taught_by(ada, list("ABCDE"))
        guest, room = play.guest(), rooms.open_room(ada, play.small()).match
        answers = race(
            partial(as_user(ada).post, f"{teacher.group.classroom.get_absolute_url()}tournament/"),
            partial(as_user().post, pupil.user.card.get_absolute_url()),
            partial(as_user(guest).post, f"{room.get_absolute_url()}join/"),
            partial(as_user(guest).post, "/import/", {"text": "3,3\n(1, 1) - (1, 2)"}),
            partial(classrooms.dismiss, teacher, pupil),
            partial(removal.delete_user, guest),
        )
        assert {answer.status_code for answer in answers[:4]} <= {302, 404}
        assert not User.objects.filter(pk__in=[pupil.user_id, guest.pk]).exists()
    assert list(differences()) == []
