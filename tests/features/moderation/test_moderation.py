import pytest
from django.core.management import call_command

from games.features.moderation.models import Report, StaffAction
from games.models import User
from games.operations.audit import differences
from games.services import guests, names, standings
from tests.features.moderation.steps import act
from tests.support import play
from tests.support.migrating import migrates, run_migration

pytestmark = pytest.mark.django_db


def points(user):
    return sum(it.points for it in user.standings.filter(opponents="all", period="all"))


def log():
    return list(StaffAction.objects.order_by("pk").values_list("staff", "action", "player"))


def test_a_reported_name_is_removed_for_good(client, staff):
    rude = play.account("Stinky")
    assert "Report this player" in client.get("/players/Stinky/").text
    for note in ("first", "<b>second</b>"):
        client.post("/players/Stinky/report/", {"reason": "name", "note": note})
    page = staff.get("/staff/").text
    assert ("1 report" in page, "&lt;b&gt;second" in page) == (True, True)
    assert "That name is taken" in act(staff, rude, "rename", name="sam")
    assert "No reports are waiting" in act(staff, rude, "rename")
    assert rude.name != "Stinky"
    assert (names.is_free("stinky"), log()) == (False, [("Sam", "rename", "Stinky")])


def test_a_guest_is_reported_from_the_match_and_banned(client, staff, ada):
    guests.name_guest(guest := play.guest(), "Meanie")
    code = play.finished(guest, ada)
    client.force_login(ada)
    assert f"/m/{code}/report/" in client.get(f"/m/{code}/").text
    client.post(f"/m/{code}/report/", {"reason": "other"})
    assert Report.objects.get().user == guest
    act(staff, guest, "ban")
    assert (guest.is_active, Report.objects.count()) == (False, 0)
    act(staff, guest, "lift")
    assert log() == [("Sam", "ban", "Meanie"), ("Sam", "lift", "Meanie")]


def test_voided_points_leave_the_leaderboard_and_the_audit_accepts_it(staff, ada, bo):
    play.finished(ada, bo), play.finished(bo, ada)
    under_way = play.start(ada, bo, rounds_to_win=2)
    play.draw(under_way, *play.SEAT_0_WINS)
    act(staff, ada, "void")
    assert (points(ada), points(bo), StaffAction.objects.get().detail) == (0, 1, "2")
    play.play_rounds(under_way, play.SEAT_1_WINS, play.SEAT_0_WINS)
    assert (points(ada), points(bo), list(differences())) == (0, 2, [])
    play.finished(ada, bo)
    assert (points(ada), list(differences())) == (1, [])


@migrates
@pytest.mark.slow
def test_the_migration_voids_what_was_in_play_at_an_earlier_void(ada, bo):
    play.finished(ada, bo)
    ended_since, under_way = (play.start(ada, bo, rounds_to_win=2) for _match in range(2))
    for code in (ended_since, under_way):
        play.draw(code, *play.SEAT_0_WINS)
    ada.seats.exclude(outcome="open").update(voided=True)
    standings.rebuild(ada)
    StaffAction.objects.create(player="Ada", action="void")
    call_command("rename", "Ada", "Eve")
    play.play_rounds(ended_since, play.SEAT_1_WINS, play.SEAT_0_WINS)
    play.finished(ada, bo)
    assert (points(ada), points(bo)) == (4, 1)
    run_migration("0020_void_matches_in_play")
    assert (points(ada), points(bo), list(differences())) == (1, 1, [])


def test_staff_cannot_act_on_each_other_and_nobody_reports_themselves(staff):
    boss = play.account("Boss", is_staff=True, is_superuser=True)
    assert "Only another administrator" in act(staff, boss, "ban")
    assert (boss.is_active, log()) == (True, [])
    assert staff.get("/players/Sam/report/").status_code == 404


def test_commands_and_the_admin_are_logged_too(admin_client, ada, bo):
    call_command("rename", "Ada", "Eve")
    call_command("rename", "Eve", "Fay", "--free")
    admin_client.post(f"/admin/games/user/{bo.pk}/change/", {"username": "Cy"})
    admin_client.post("/admin/games/user/", {"action": "ban", "_selected_action": bo.pk})
    assert [names.is_free(name) for name in ("Ada", "Eve", "Bo")] == [False, True, False]
    assert log() == [
        ("", "rename", "Ada"),
        ("", "rename", "Eve"),
        ("admin", "rename", "Bo"),
        ("admin", "ban", "Cy"),
    ]
    assert User.objects.get(pk=ada.pk).name == "Fay"


def test_the_site_has_its_operators_name_and_contact(client, settings):
    settings.SITE_NAME, settings.CONTACT = "Elm <School>", "office@example.org"
    page = client.get("/privacy/").text
    assert "· Elm &lt;School&gt;</title>" in page
    assert 'href="mailto:office@example.org"' in page
    assert client.get("/manifest.webmanifest").json()["name"] == "Elm <School>"
    assert not names.is_free("ElmSchool")
