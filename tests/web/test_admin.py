import pytest

from games.models import User
from games.services import guests
from tests.support import play
from tests.support.play import PASSWORD

USERS = "/admin/games/user/"


@pytest.mark.parametrize(
    ("name", "status"), [("Ada", 200), ("ADA", 200), ("Аda", 200), ("Master", 302)]
)
def test_adding_a_user_refuses_a_taken_name_but_not_a_reserved_one(admin_client, ada, name, status):
    form = {
        "username": name,
        "password1": PASSWORD,
        "password2": PASSWORD,
        "usable_password": "true",
    }
    assert admin_client.post(f"{USERS}add/", form).status_code == status


@pytest.mark.parametrize("name", ["", "\u3164"], ids=ascii)
def test_a_guest_cannot_be_renamed_to_nothing(admin_client, name):
    guest = play.guest()
    page = admin_client.post(f"{USERS}{guest.pk}/change/", {"display_name": name}).text
    assert ("needs a name" in page, User.objects.get(pk=guest.pk).name) == (True, guest.name)


def test_a_match_is_found_by_a_guests_name_or_a_pasted_link(admin_client, ada, bo):
    guests.name_guest(guest := play.guest(), "Élodie Roy")
    wanted = play.finished(ada, guest)
    play.finished(bo, play.account("Cy"))
    for typed in (
        "élodie",
        "Élodie Roy",
        "ada",
        f"https://dots.example/m/{wanted}/replay/?round=1",
    ):
        found = admin_client.get("/admin/games/match/", {"q": typed}).context["cl"].result_list
        assert [match.code for match in found] == [wanted]


def test_a_ban_is_confirmed(admin_client, ada):
    page = admin_client.post(USERS, {"action": "ban", "_selected_action": ada.pk}, follow=True)
    assert "Ada is banned." in page.text
