"""What release 1.1 stored wrongly, corrected."""

from datetime import timedelta

import pytest

from games.features.classes.models import Classroom
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, contests
from games.features.groups.models import Member
from games.features.tournaments.models import Entrant
from games.features.tournaments.services import entrants, hosting
from games.models import Match, Seat
from games.queries.state import load
from games.services import new_matches, rooms
from tests.features.classes.steps import taught_by
from tests.features.tournaments.steps import club_night
from tests.support import play
from tests.support.migrating import migrates, run_migration


@migrates
@pytest.mark.slow
def test_pupils_are_parted_from_strangers(ada, bo, as_user, audited):
    teacher, (pupil, classmate, _third) = taught_by(ada)
    classrooms.set_plays_anyone(teacher, True)
    over, live = play.finished(bo, pupil.user), play.start(bo, pupil.user)
    play.draw(live, *play.SEAT_0_WINS)
    offer, within = rooms.rematch(over, bo).match.code, play.start(pupil.user, classmate.user)
    outside, inside = (entrants.join(club_night(host), pupil.user, "") for host in (bo, ada))
    browser = as_user(pupil.user)
    Classroom.objects.update(plays_anyone=False)

    run_migration("0023_shelter_pupils")
    statuses = [load(code).match.status for code in (over, live, offer, within)]
    assert (statuses, load(live).points) == (
        ["finished", "abandoned", "cancelled", "playing"],
        (1, 0),
    )
    assert [Entrant.objects.get(pk=it.pk).attendance for it in (outside, inside)] == ["left", "in"]
    assert browser.get("/").context["user"].is_anonymous


@migrates
@pytest.mark.slow
def test_real_names_and_hidden_matches_are_put_away(ada, bo, as_user):
    teacher, _pupils = taught_by(ada)
    contests.start(teacher, hosting.Plan())
    for model in (Seat, Entrant):
        model.objects.update(name="Mira Quill")
    Member.objects.update(namesake=1)
    seats = [Seat(number=0, user=bo), Seat(number=1, user=play.guest())]
    of_a_deleted_class = new_matches.create("tournament", play.small(), seats).match
    new_matches.play_computer(bo, play.small())
    Match.objects.filter(mode="computer").update(listed=True)

    run_migration("0023_shelter_pupils")
    assert {row.name for model in (Seat, Entrant) for row in model.objects.all()} == {""}
    assert str(pupils_of(teacher.group.classroom)[-1]) == "Mira Quill (2)"
    assert not Match.objects.filter(listed=True).exists()
    assert as_user().get(of_a_deleted_class.get_absolute_url()).status_code == 404


@migrates
@pytest.mark.slow
def test_every_running_deadline_learns_its_length(ada, bo):
    for options in ({"turn_seconds": 86_400}, {"turn_seconds": None}, {"clock_seconds": 60}):
        play.draw(play.start(ada, bo, **options), 0, 1)
        rooms.open_room(ada, play.small(**options))
    lengths = list(Match.objects.order_by("pk").values_list("due_after"))
    Match.objects.update(due_after=timedelta())
    run_migration("0024_note_deadlines_lengths")
    assert list(Match.objects.order_by("pk").values_list("due_after")) == lengths
