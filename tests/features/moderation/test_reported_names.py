"""What becomes of a name that was reported, and of the player who had it."""

import pytest
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.test import Client

from games.features.classes.services import classrooms, contests
from games.features.moderation.models import Report, StaffAction
from games.features.tournaments.models import Entrant
from games.features.tournaments.services import director, entrants, hosting
from games.models import RemovedName, Seat, User
from games.services import accounts, guests, names
from tests.features.classes.steps import taught_by
from tests.features.moderation.steps import act
from tests.features.tournaments.steps import host_one, in_play
from tests.support import play
from tests.support.migrating import migrates, run_migration

pytestmark = pytest.mark.usefixtures("audited")
TOLD = "staff have changed your name to"


def report_name(reporter, path):
    assert reporter.post(f"{path}report/", {"reason": "name"}).status_code == 302


def signs_in(name, password=play.PASSWORD):
    form = {"username": name, "password": password}
    return Client().post("/accounts/login/", form).status_code == 302


def removed():
    return sorted(RemovedName.objects.values_list("name", flat=True))


@pytest.mark.parametrize("action", ["rename", "ban"])
def test_the_reported_name_is_barred_and_not_the_newest(staff, as_user, ada, bo, action):
    report_name(as_user(bo), "/players/Ada/")
    accounts.change_name(ada, "Harmless")
    act(staff, ada, action, seen="Ada")
    assert (removed(), names.is_free("Harmless")) == (["Ada"], True)


def test_a_command_bars_the_reported_name_too(as_user, ada, bo):
    report_name(as_user(bo), "/players/Ada/")
    accounts.change_name(ada, "Eve")
    call_command("rename", "Eve", "Fay")
    assert removed() == ["Ada", "Eve"]


def test_a_second_press_renames_nobody_again(staff, ada):
    act(staff, ada, "rename", seen="Ada")
    given = ada.name
    assert "has another name now" in act(staff, ada, "rename", seen="Ada")
    assert (ada.name, removed()) == (given, ["Ada"])


def test_a_renamed_player_can_sign_in_and_is_told_until_they_say_ok(staff, as_user, ada, bo):
    act(staff, ada, "rename", name="Eve")
    assert (signs_in("ada"), signs_in("Eve"), signs_in("Ada", "wrong")) == (True, True, False)
    own = as_user(ada)
    for path in ("/", "/history/"):
        assert f"{TOLD} <bdi>Eve</bdi>" in own.get(path).text
    assert TOLD not in as_user(bo).get("/").text
    for _press in range(2):
        assert own.post("/accounts/renamed/", {"next": "/history/"}).url == "/history/"
    assert (TOLD in own.get("/").text, signs_in("Ada")) == (False, False)


def test_a_freed_name_signs_in_its_new_owner(ada, api):
    call_command("rename", "Ada", "Eve", "--free")
    play.account("Ada")
    assert api(None, "POST tokens", username="Ada", password=play.PASSWORD).json()["name"] == "Ada"


@pytest.mark.parametrize("name", ["Meanie", "ﷺ" * 30])
def test_a_guest_is_told_too(staff, as_user, name):
    guests.name_guest(guest := play.guest(), name)
    act(staff, guest, "rename")
    assert f"{TOLD} <bdi>{guest.name}</bdi>" in as_user(guest).get("/").text


def test_a_ban_takes_a_reported_name_off_boards_and_standings(staff, as_user, ada):
    tournament, players = host_one(ada, "swiss", ["Meanie"])
    entrants.join(tournament, ada, "Ada")
    director.start(tournament, ada.pk)
    (code,), own = in_play(tournament).values(), as_user(ada)
    report_name(own, f"/m/{code}/")
    act(staff, players["Meanie"].user, "ban")
    for path in (f"/m/{code}/", "/history/", tournament.get_absolute_url()):
        assert "Meanie" not in own.get(path).text
    assert removed() == ["Meanie"]


@pytest.mark.parametrize("is_reported", [False, True])
def test_a_banned_guest_is_found_and_let_back_in(staff, as_user, ada, is_reported):
    guests.name_guest(guest := play.guest(), "Злой Кот")
    if is_reported:
        report_name(as_user(ada), f"/m/{play.finished(guest, ada)}/")
    act(staff, guest, "ban")
    page = staff.get("/staff/", {"name": "злой кот"}).text
    assert (f"/staff/players/{guest.pk}/" in page, "Lift the ban" in page) == (True, True)
    call_command("ban", "Злой Кот", "--lift")
    assert User.objects.get(pk=guest.pk).is_active


def test_no_way_of_naming_stores_more_than_thirty_characters(staff, admin_client, ada):
    lengthens = "ﬃ" * 11
    assert "1 to 30 characters" in act(staff, ada, "rename", name=lengthens)
    with pytest.raises(CommandError, match="1 to 30 characters"):
        call_command("rename", "Ada", lengthens)
    with pytest.raises(CommandError, match="1 to 30 characters"):
        call_command("createsuperuser", "--no-input", username=lengthens, email="a@example.org")
    admin_client.post(f"/admin/games/user/{ada.pk}/change/", {"username": lengthens})
    assert not User.objects.filter(username__startswith="ffi").exists()
    act(staff, ada, "rename", name=lengthens[1:])
    assert ada.name == "ffi" * 10


@pytest.fixture
def class_board(ada):
    teacher, pupils = taught_by(ada, ["Mira Quill", "Tobias Fenn"])
    tournament = contests.start(teacher, hosting.Plan())
    return teacher, pupils, tournament.pairings.get().match.code


def test_a_report_from_a_class_board_keeps_no_real_name(staff, as_user, class_board):
    _teacher, (mira, tobias), code = class_board
    Seat.objects.update(name="")
    Entrant.objects.update(name="")
    report_name(as_user(tobias.user), f"/m/{code}/")
    assert Report.objects.get().name == mira.user.username
    assert "Quill" not in staff.get("/staff/").text + act(staff, mira.user, "rename")
    assert "Quill" not in "".join(removed())


@migrates
@pytest.mark.slow
@pytest.mark.parametrize("is_deleted", [False, True])
def test_the_migration_forgets_real_names(admin_client, bo, class_board, is_deleted):
    teacher, (mira, tobias), code = class_board
    elsewhere = play.finished(bo, teacher.user)
    for reason, name, match in (("name", "Bo Brandt", code), ("other", "Bobo", elsewhere)):
        Report.objects.create(
            reporter=teacher.user, user=bo, reason=reason, name=name, match_code=match
        )
    StaffAction.objects.create(player=mira.user.name, action="rename", detail="NavyFox1")
    RemovedName.objects.create(name=mira.name)
    undone = RemovedName.objects.create(name=tobias.name)
    admin_client.post(f"/admin/games/removedname/{undone.pk}/delete/", {"post": "yes"})
    admin_client.post("/admin/games/removedname/add/", {"name": "Bully"})
    call_command("rename", play.account("Stinky").name, "Sweet")
    if is_deleted:
        classrooms.delete(teacher)

    run_migration("0018_forget_real_names")
    assert sorted(Report.objects.values_list("name", flat=True)) == ["Bo", "Bobo"]
    assert removed() == ["Bully", "Stinky"]
    assert list(LogEntry.objects.values_list("object_repr", flat=True)) == ["Bully"]


@migrates
@pytest.mark.slow
def test_it_keeps_every_removed_name_where_no_class_held_a_tournament(ada):
    call_command("rename", "Ada", "Eve")
    RemovedName.objects.create(name="Meanie")
    run_migration("0018_forget_real_names")
    assert removed() == ["Ada", "Meanie"]
