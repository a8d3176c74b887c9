"""An account that a class made plays, and is watched by, only that class."""

import pytest

from games.features.classes.services import classrooms, contests, pupils
from games.features.lobby import services
from games.features.lobby.queries import lobby
from games.features.tournaments.services import entrants, hosting
from games.models import Match
from games.queries.presence import others_about
from games.queries.state import load
from games.runtime import events, refusals
from games.services import new_matches, phrases, quick, removal, rooms
from tests.features.classes.steps import joined, taught_by
from tests.features.tournaments.steps import club_night, in_play
from tests.support import play
from tests.support.presence import note
from tests.support.reading import inside

VIEWS = ("", "replay/", "preview.png", "export/")


@pytest.fixture
def teacher(ada, audited):
    return taught_by(ada)[0]


@pytest.fixture
def pupil(teacher):
    return teacher.group.classroom.members.filter(card__isnull=False).earliest("pk").user


@pytest.fixture
def classmate(teacher):
    return teacher.group.classroom.members.filter(card__isnull=False).latest("pk").user


@pytest.fixture
def sees(as_user, api):
    def statuses(user, code):
        found = {as_user(user).get(f"/m/{code}/{view}").status_code for view in VIEWS}
        (status,) = found | {api(user, f"GET matches/{code}").status_code}
        return {200: True, 404: False}[status]

    return statuses


def test_quick_match_pairs_a_pupil_only_within_the_class(pupil, classmate):
    strangers = [play.guest(), play.guest()]
    waiting = quick.seek(strangers[0], play.small()).match.code
    own = quick.seek(pupil, play.small()).match.code
    assert (others_about(pupil), others_about(strangers[0])) == (0, 0)
    assert quick.seek(strangers[1], play.small()).match.code == waiting
    assert quick.seek(play.guest(), play.small()).match.status == "waiting"
    paired = quick.seek(classmate, play.small()).match
    assert (paired.code, paired.status, paired.listed) == (own, "playing", False)


def test_every_other_way_to_a_stranger_is_refused(ada, bo, pupil):
    theirs, own = (rooms.open_room(it, play.small()).match.code for it in (bo, pupil))
    mixed = rooms.open_room(ada, play.small(seat_count=4)).match.code
    rooms.join(mixed, pupil)
    tournament, teachers_tournament, pupils_tournament = map(club_night, (bo, ada, pupil))
    entrants.join(teachers_tournament, pupil, "Mira Quill")
    other_class = taught_by(bo, [])[0]
    for attempt in (
        lambda: rooms.join(theirs, pupil),
        lambda: rooms.join(own, bo),
        lambda: rooms.join(mixed, bo),
        lambda: services.challenge(pupil, bo, play.small()),
        lambda: entrants.join(tournament, pupil, "Mira"),
        lambda: entrants.join(teachers_tournament, bo, "Bo"),
        lambda: entrants.join(pupils_tournament, bo, "Bo"),
        lambda: joined(other_class, pupil, "Mira"),
    ):
        with pytest.raises(refusals.Forbidden):
            attempt()
    assert teachers_tournament.entrants.get().name == pupil.username


def test_a_pupil_may_join_another_class_of_their_teachers(ada, pupil):
    other, (new_classmate, *_others) = taught_by(ada)
    joined(other, pupil, "Mira")
    assert load(play.start(pupil, new_classmate.user)).match.status == "playing"


def test_pages_offer_a_pupil_only_whom_they_may_play(ada, bo, pupil, as_user):
    _strangers, teachers = (rooms.open_room(it, play.small(listed=True)) for it in (bo, ada))
    assert [room.match for room in lobby(pupil.pk)[0]] == [teachers.match]
    browser = as_user(pupil)
    offers = ['id="challenge"' in browser.get(f"/players/{name}/").text for name in ("Ada", "Bo")]
    assert offers == [True, False]
    assert "only your class" in browser.post("/play/", {"mode": "private"}, follow=True).text


def test_nobody_outside_the_class_opens_a_pupils_match(ada, bo, pupil, classmate, sees):
    for code in (
        play.start(ada, pupil, listed=True),
        new_matches.play_computer(pupil, play.small()).match.code,
        new_matches.play_local(pupil, play.small()).match.code,
    ):
        assert [sees(it, code) for it in (None, bo, ada, classmate)] == [False, False, True, True]


@pytest.mark.parametrize("fate", ["removed", "claimed", "class deleted"])
def test_it_stays_shut_when_the_pupil_has_gone(teacher, ada, bo, pupil, sees, fate):
    code, member = play.finished(ada, pupil), pupil.memberships.get()
    if fate == "removed":
        classrooms.dismiss(teacher, member)
    elif fate == "claimed":
        pupils.release(teacher, member)
        pupils.claim(pupil, "Mira", play.PASSWORD)
    else:
        classrooms.delete(teacher)
    assert [sees(user, code) for user in (None, bo, ada)] == [False, False, True]


def test_a_deleted_classs_boards_open_only_to_their_players(ada, bo, sees):
    teacher, cy = taught_by(ada, [])[0], play.account("Cy")
    for user in (bo, cy):
        joined(teacher, user, f"{user} Real")
    (code,) = in_play(contests.start(teacher, hosting.Plan())).values()
    removal.delete_user(ada)
    classrooms.clear_untaught()
    assert [sees(user, code) for user in (None, play.guest(), bo)] == [False, False, True]


def test_a_teacher_lets_the_class_play_anyone_and_takes_that_back(
    teacher, bo, pupil, classmate, as_user, sees, monkeypatch
):
    settings = f"{teacher.group.classroom.get_absolute_url()}settings/"
    assert as_user(pupil).post(settings, {"opponents": "anyone"}).status_code == 403
    as_user(teacher.user).post(settings, {"opponents": "anyone"})
    over, live = play.finished(bo, pupil), play.start(bo, pupil)
    offer, within = rooms.rematch(over, bo).match.code, play.start(pupil, classmate)
    entrant = entrants.join(club_night(bo), pupil, "")
    assert sees(None, live)

    as_user(teacher.user).post(settings, {"opponents": "class"})
    statuses = [load(code).match.status for code in (live, offer, within)]
    assert statuses == ["abandoned", "cancelled", "playing"]
    entrant.refresh_from_db()
    assert (entrant.attendance, sees(None, live), sees(bo, over)) == ("left", False, True)
    with pytest.raises(refusals.Forbidden):
        rooms.rematch(over, bo)
    assert 'id="rematch"' not in as_user(bo).get(f"/m/{over}/").text
    said = []
    monkeypatch.setattr(events, "publish", lambda _topic, event: said.append(event["seat"]))
    phrases.say(over, bo.pk, "hello")
    phrases.say(within, classmate.pk, "hello")
    assert said == [1]


def test_someone_removed_from_the_class_is_a_stranger_at_once(teacher, bo, pupil):
    member = joined(teacher, bo, "Bo Real")
    play.start(bo, pupil)
    services.challenge(bo, pupil, play.small())
    classrooms.dismiss(teacher, member)
    assert set(Match.objects.values_list("status", flat=True)) == {"abandoned", "cancelled"}


def test_a_place_in_a_strangers_class_does_not_outlast_that_permission(teacher, bo, pupil):
    classrooms.set_plays_anyone(teacher, True)
    other = taught_by(bo)[0]
    joined(other, pupil, "Mira")
    classrooms.set_plays_anyone(teacher, False)
    tournament = contests.start(other, hosting.Plan())
    assert not pupil.entries.exists()
    for attempt in (lambda: play.start(bo, pupil), lambda: entrants.join(tournament, pupil, "")):
        with pytest.raises(refusals.Forbidden):
            attempt()


def test_a_stranger_never_sees_a_pupil_online_and_is_offered_them_only_while_they_may_meet(
    teacher, bo, pupil, classmate, as_user
):
    def shown(viewer):
        page = as_user(viewer).get("/")
        offers = inside(page, "section", 'id="last-played"')
        found = as_user(viewer).get("/players/", {"name": pupil.name[:-1]}).text
        return [(pupil.name in it, 'aria-label="online"' in it) for it in (offers, found)]

    classrooms.set_plays_anyone(teacher, True)
    for other in (bo, classmate):
        play.finished(other, pupil)
    note(events.online_topic(pupil.pk), pupil.pk)
    assert (shown(classmate), shown(bo)) == ([(True, True)] * 2, [(True, False)] * 2)
    classrooms.set_plays_anyone(teacher, False)
    assert shown(bo) == [(False, False)] * 2


def test_taking_the_permission_back_closes_a_table_that_has_called_a_pupil(teacher, bo, pupil):
    classrooms.set_plays_anyone(teacher, True)
    again = rooms.rematch(play.finished_table(bo, play.guest(), pupil), bo).match
    classrooms.set_plays_anyone(teacher, False)
    assert load(again.code).match.status == "cancelled"


def test_so_does_a_called_guests_signing_in_with_a_card(bo, pupil, as_user):
    again = rooms.rematch(play.finished_table(bo, play.guest(), guest := play.guest()), bo).match
    as_user(guest).post(pupil.card.get_absolute_url())
    assert not pupil.calls.exists()
    assert pupil not in load(again.code).people


@pytest.mark.parametrize("path", ["/leaderboard/", "/leaderboard/ratings/"])
def test_the_leaderboard_does_not_promise_a_pupil_a_place(pupil, as_user, path):
    page = as_user(pupil).get(path).text
    assert [it for it in ("to be listed", "be the first", "own-rank") if it in page] == []
