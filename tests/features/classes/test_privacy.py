"""Pupils are in no public list, and only their class can find them or see their real names."""

import pytest

from games.features.classes.services import classrooms, contests
from games.features.tournaments.models import Tournament
from games.features.tournaments.services import boards, entrants, hosting
from games.models import Match, Seat, User
from games.runtime import refusals
from games.services import bots, expiry, new_matches, rooms
from tests.features.classes.steps import joined, taught_by
from tests.features.tournaments.steps import host_one, in_play, names, play_out, referee, table
from tests.support import play
from tests.support.presence import at_board

PLAN = hosting.Plan("round_robin", play.small(rounds_to_win=1, listed=True), pause_seconds=0)


@pytest.fixture
def year7(ada, audited):
    return taught_by(ada)


def test_a_pupil_is_in_no_public_list(year7, bo, as_user, api):
    teacher, (pupil, *_others) = year7
    classrooms.set_plays_anyone(teacher, True)
    play.finished(pupil.user, bo, listed=True, rated=True)
    play.start(bo, pupil.user, listed=True)
    rooms.open_room(pupil.user, play.small(listed=True))
    new_matches.play_computer(pupil.user, play.small())
    User.objects.update(rated_opponents=5)
    pages = ["/leaderboard/", "/leaderboard/ratings/", "/watch/", "/players/Bo/"]
    texts = [as_user().get(path).text for path in pages]
    texts += [api(None, f"GET {path}").text for path in ("leaderboard", "ratings")]
    assert [text for text in texts if pupil.user.username in text or pupil.name in text] == []
    leaderboard = (
        as_user(pupil.user).get(teacher.group.classroom.get_absolute_url()).context["leaderboard"]
    )
    assert [(rank, row.points) for rank, _pupil, row in leaderboard] == [(1, 1), (2, 0), (2, 0)]


def test_only_the_class_finds_or_challenges_a_pupil(year7, bo, as_user, api):
    teacher, (pupil, classmate, _third) = year7
    name = pupil.user.username
    for user, status in (
        (bo, 404),
        (play.guest(), 404),
        (classmate.user, 200),
        (teacher.user, 200),
    ):
        client = as_user(user)
        assert client.get(f"/players/{name}/").status_code == status
        assert (client.get("/players/", {"name": name}).status_code == 302) == (status == 200)
        is_found = name in client.get("/players/", {"name": name[:-1]}).text
        assert is_found == (user == classmate.user)
        assert client.post(f"/players/{name}/challenge/", follow=True).status_code == status
        assert api(user, "POST challenges", opponent=name).status_code == status


def test_a_pupil_is_no_bot_no_teacher_and_in_no_public_tournament(year7, bo):
    user = year7[1][0].user
    public, _entrants = host_one(bo, "swiss", "", {"listed": True})
    for refused in (
        lambda: bots.become_bot(user),
        lambda: taught_by(user),
        lambda: entrants.join(public, user, "Mira"),
        lambda: hosting.create(user, "", PLAN),
    ):
        with pytest.raises(refusals.Refusal):
            refused()


def test_one_press_starts_a_tournament_that_only_the_class_sees(year7, bo, as_user, api):
    teacher, (pupil, _second, absent) = year7
    path = f"{teacher.group.classroom.get_absolute_url()}tournament/"
    first, again = (as_user(teacher.user).post(path, {"absent": absent.pk}) for _press in range(2))
    tournament = Tournament.objects.get()
    assert first.url == again.url == tournament.get_host_url()
    (code,) = in_play(tournament).values()
    assert names(code) == ("Mira Quill", "Tobias Fenn")
    pages = [tournament.get_absolute_url(), *(f"/m/{code}/{it}" for it in ("", "replay/"))]
    for user, status in ((None, 404), (bo, 404), (absent.user, 200), (teacher.user, 200)):
        assert [as_user(user).get(page).status_code for page in pages] == [status] * 3
        for call in (f"matches/{code}", f"matches/{code}/record", f"tournaments/{tournament.code}"):
            assert api(user, f"GET {call}").status_code == status
    as_user(absent.user).post(f"{tournament.get_absolute_url()}join/")
    assert table(tournament)[-1] == (1, "Mira Quill (2)", 0)
    assert tournament.get_absolute_url() in as_user(pupil.user).get("/").text


@pytest.mark.parametrize("comes", [True, False])
def test_a_board_waits_for_its_pupils_and_then_goes_to_whoever_came(ada, comes):
    teacher, (_first, second) = taught_by(ada, ["A", "B"])
    tournament = contests.start(teacher, PLAN)
    code = in_play(tournament)["AB"]
    if comes:
        at_board(code, second.user_id)
    expiry.give_up_waiting(code, Match.objects.get().due_at)
    referee()
    assert table(tournament)[0] == ((1, "B", 1) if comes else (1, "A", 0))


def test_the_teachers_word_stands_even_for_a_pupil_who_never_came(ada):
    tournament = contests.start(taught_by(ada, ["A", "B"])[0], PLAN)
    boards.settle(tournament, ada.pk, in_play(tournament)["AB"], 0)
    assert table(tournament)[0] == (1, "A", 1)


def test_deleting_the_class_leaves_no_real_name(year7, bo):
    teacher, _pupils = year7
    joined(teacher, bo, "Bo Real")
    finished = contests.start(teacher, PLAN)
    finished.refresh_from_db()
    play_out(finished)
    contests.start(teacher, PLAN)
    classrooms.delete(teacher)
    assert {seat.label for seat in Seat.objects.all()} == {"Bo", "Former player"}
    assert (Tournament.objects.count(), Match.objects.filter(ended_at=None).count()) == (0, 0)
