import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.features.classes.models import Card, Classroom
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, pupils
from games.features.groups.models import Member
from games.models import User
from games.runtime import refusals
from games.services import removal, tokens
from tests.features.classes.steps import NAMES, set_homework, taught_by
from tests.support import play


@pytest.fixture
def year7(ada, audited):
    return taught_by(ada)


def signed_in(as_user, pupil):
    client = as_user()
    client.post(Card.objects.get(user=pupil.user).get_absolute_url())
    return client


def who(client):
    return client.get("/").wsgi_request.user.pk


def second_step(page):
    """The checking page's form, as a browser would send it."""
    hidden = re.findall(r'type="hidden" name="(title|ticket|swapped)" value="([^"]*)"', page.text)
    names = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page.text, re.DOTALL)[1]
    return {name: html.unescape(value) for name, value in [*hidden, ("names", names)]}


def test_the_api_makes_cards_in_the_lists_order(ada, api, as_user):
    roster = "Class 7B\nQuill, Mira\n\nTobias Fenn\nQuill, Mira\n"
    made = api(ada, "POST classes", title="Year 7", roster=roster).json()
    assert ([it["name"] for it in made["pupils"]], made["skipped"]) == (NAMES, ["Class 7B"])
    assert len({it["username"] for it in made["pupils"]}) == 3
    client, first = as_user(), made["pupils"][0]
    assert ">Sign in</button>" in client.get(first["card_url"]).text
    assert who(client) is None
    client.post(first["card_url"])
    assert User.objects.get(pk=who(client)).username == first["username"]


def test_two_hundred_fit_and_a_bad_list_makes_nothing(ada, api):
    def status(user=ada, title="Year 7", roster="Ada"):
        return api(user, "POST classes", title=title, roster=roster).status_code

    refused = [status(roster=it) for it in ("Ada\n" * 201, "a" * 2**20 + "a", "", "x" * 81)]
    assert (refused, status(title=""), status(play.guest())) == ([422] * 4, 422, 403)
    assert not Classroom.objects.exists()
    assert status(roster="Александра Константиновна Рождественская\n" * 200) == 200
    assert Card.objects.count() == 200


def test_an_upload_is_checked_first_and_a_second_press_makes_one_class(ada, as_user):
    client = as_user(ada)
    file = SimpleUploadedFile("7b.csv", "Quill;Mira\r\nFenn;Zoë\r\n".encode("cp1252"))
    page = client.post("/classes/new/", {"title": "Year 7", "file": file})
    assert ("2 pupils were found" in page.text, Classroom.objects.count()) == (True, 0)
    form = second_step(client.post("/classes/new/", second_step(page) | {"swap": ""}))
    assert client.post("/classes/new/", form).url == client.post("/classes/new/", form).url
    classroom = Classroom.objects.get()
    path = f"/classes/{classroom.code}/add/"
    form = second_step(page := client.post(path, {"roster": "Mira Quill"}))
    assert "more than once" in page.text
    cards = [client.post(path, form, follow=True) for _press in range(2)][-1]
    assert list(map(str, pupils_of(classroom))) == ["Mira Quill", "Zoë Fenn", "Mira Quill (2)"]
    assert cards.text.count('class="pupil-card"') == 1


def test_a_refused_list_keeps_what_was_typed(ada, as_user):
    page = as_user(ada).post("/classes/new/", {"title": "", "roster": "<Mira>"})
    assert (page.status_code, "&lt;Mira&gt;</textarea>" in page.text) == (422, True)


def test_replacing_a_card_signs_the_old_one_out_once(year7, as_user):
    teacher, (pupil, *_others) = year7
    old, finder = pupil.user.card, signed_in(as_user, pupil)
    token = tokens.issue(pupil.user)
    path = f"/classes/{teacher.group.classroom.code}/people/{pupil.pk}/card/"
    as_user(teacher.user).post(path, {"old": old.secret})
    assert (who(finder), tokens.owner(f"Bearer {token}")) == (None, None)
    assert finder.post(old.get_absolute_url()).status_code == 404
    owner = signed_in(as_user, pupil)
    as_user(teacher.user).post(path, {"old": old.secret})
    assert who(owner) == pupil.user_id


def test_a_card_can_be_typed_and_takes_over_a_shared_computer(year7, as_user):
    _teacher, (first, second, banned) = year7
    client, secret = signed_in(as_user, first), second.user.card.secret
    client.post(client.get("/join/", {"code": f"{secret[:8]} {secret[8:]}".upper()}).url)
    assert who(client) == second.user_id
    removal.set_banned(banned.user, True)
    assert who(signed_in(as_user, banned)) is None


def test_an_account_joins_by_code_until_it_is_closed(year7, bo, as_user):
    teacher, _pupils = year7
    classrooms.set_joining(teacher, True)
    teacher.group.classroom.refresh_from_db()
    link = as_user(bo).get("/join/", {"code": teacher.group.classroom.pupil_code.upper()}).url
    assert as_user(play.guest()).post(link, {"name": "X"}).url.startswith("/accounts/login/")
    page = as_user(bo).post(link, {"name": "Bo Real"}, follow=True)
    assert ("Bo Real" in page.text, "Tobias Fenn" in page.text) == (True, True)
    member = Member.objects.get(user=bo)
    with pytest.raises(refusals.Refusal):
        pupils.replace_card(teacher, member)
    classrooms.set_joining(teacher, False)
    assert as_user(play.account("Cy")).post(link, {"name": "Cy"}).status_code == 404
    classrooms.dismiss(teacher, member)
    assert (User.objects.filter(pk=bo.pk).exists(), bo.memberships.count()) == (True, 0)


def test_another_class_never_gets_a_pupils_card(year7, bo, as_user):
    (teacher, (pupil, *_others)), (other, _none) = year7, taught_by(bo, [])
    classrooms.set_plays_anyone(teacher, True)
    classrooms.set_joining(other, True)
    other.group.classroom.refresh_from_db()
    member = classrooms.join(
        other.group.classroom, other.group.classroom.pupil_code, pupil.user, "Mira"
    )
    for path in ("cards/", f"people/{member.pk}/"):
        page = as_user(bo).get(other.group.classroom.get_absolute_url() + path)
        assert (page.status_code, pupil.user.card.secret in page.text) == (200, False)
    classrooms.delete(other)
    assert User.objects.filter(pk=pupil.user_id).exists()


def test_an_invitation_lets_one_teacher_in_and_the_last_cannot_leave(year7, bo, as_user):
    teacher, (pupil, *_others) = year7
    classrooms.set_inviting(teacher, True)
    link = f"/classes/join/{Classroom.objects.get().teacher_code}/"
    statuses = [as_user(it).post(link).status_code for it in (pupil.user, bo, play.account("Cy"))]
    assert statuses == [403, 302, 404]
    second = Member.objects.get(user=bo, is_organiser=True)
    classrooms.dismiss(teacher, teacher)
    with pytest.raises(refusals.Refusal):
        classrooms.dismiss(second, second)


def test_a_released_account_outlives_the_class_and_becomes_ordinary(year7, as_user):
    teacher, (pupil, *_others) = year7
    client, card = signed_in(as_user, pupil), pupil.user.card.get_absolute_url()
    form = {
        "username": "Quillfeather",
        "new_password1": play.PASSWORD,
        "new_password2": play.PASSWORD,
    }
    assert client.post("/accounts/claim/", form).url == "/accounts/"
    pupils.release(teacher, pupil)
    set_homework(teacher)
    classrooms.delete(teacher)
    assert set(User.objects.values_list("pk", flat=True)) == {teacher.user_id, pupil.user_id}
    assert "/accounts/claim/" in client.get("/").text
    other_device = signed_in(as_user, pupil)
    assert client.post("/accounts/claim/", form | {"username": "ada"}).status_code == 422
    client.post("/accounts/claim/", form)
    assert (who(client), who(other_device)) == (pupil.user_id, None)
    assert as_user().get(card).status_code == 404
    assert as_user().get("/players/Quillfeather/").status_code == 200
    assert as_user().login(username="Quillfeather", password=play.PASSWORD)


def test_a_class_goes_with_its_last_teacher(year7, as_user, django_capture_on_commit_callbacks):
    teacher, _pupils = year7
    assert "Each class that you alone teach" in as_user(teacher.user).get("/accounts/data/").text
    with django_capture_on_commit_callbacks(execute=True):
        removal.delete_user(teacher.user)
    assert (Classroom.objects.count(), User.objects.count()) == (0, 0)
