"""A real name is kept on the class's list, and shown only to those who are on it now."""

import io
import zipfile

import pytest
from django.apps import apps

from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, contests, pupils
from games.features.groups.models import Member
from games.features.tournaments.services import entrants, hosting
from games.runtime import refusals
from tests.features.classes.steps import joined, taught_by
from tests.features.tournaments.steps import beat, in_play, names
from tests.support import play

PLAN = hosting.Plan("round_robin", play.small(rounds_to_win=1), pause_seconds=0)


@pytest.fixture
def teacher(ada, audited):
    return taught_by(ada, ["Mira Quill"])[0]


@pytest.fixture
def tournament(teacher, bo):
    joined(teacher, bo, "Bo Real")
    return contests.start(teacher, PLAN)


def test_no_other_table_holds_one(tournament, bo, as_user):
    (code,) = in_play(tournament).values()
    beat(code, "Mira Quill")
    assert as_user(bo).post(f"/m/{code}/report/", {"reason": "name"}).status_code == 302
    with pytest.raises(refusals.Refusal):
        entrants.rename(tournament.entrants.first(), tournament.host_id, "Mira Quill")
    holders = [it for it in apps.get_models() if "Quill" in str([*it._base_manager.values()])]
    assert holders == [Member]


def test_whoever_leaves_the_class_stops_seeing_them(teacher, tournament, bo, as_user, api):
    (code,) = in_play(tournament).values()
    beat(code, "Mira Quill")
    browser = as_user(bo)

    def shown():
        paths = [f"/m/{code}/{view}" for view in ("", "replay/", "review/")]
        paths += ["/history/", "/history/?opponent=mira+q", "/players/Bo/"]
        answers = [*map(browser.get, paths), api(bo, f"GET matches/{code}"), api(bo, "GET history")]
        assert {answer.status_code for answer in answers} == {200}
        return {"Quill" in answer.text for answer in answers}

    assert shown() == {True}
    classrooms.dismiss(teacher, bo.memberships.get())
    assert shown() == {False}
    assert names(code) == ("Mira Quill", "Bo")


def test_a_file_never_has_one(tournament, bo, as_user, api):
    (code,) = in_play(tournament).values()
    beat(code, "Mira Quill")
    archive = zipfile.ZipFile(io.BytesIO(api(bo, "GET export").getvalue()))
    texts = [archive.read(name).decode() for name in archive.namelist()]
    texts += [
        as_user(bo).get(f"/m/{code}/export/").text,
        api(bo, f"GET matches/{code}/record").text,
    ]
    assert {("Bo" in text, "Quill" in text) for text in texts} == {(True, False)}


def test_a_corrected_name_shows_on_boards_that_were_played_before(teacher, tournament, as_user):
    (code,) = in_play(tournament).values()
    mira = pupils_of(teacher.group.classroom)[0]
    pupils.rename(teacher, mira, "Mira Quayle")
    entrant = f"{tournament.get_absolute_url()}players/{mira.user.entries.get().pk}/"
    for path in (f"/m/{code}/", tournament.get_host_url(), entrant):
        text = as_user(teacher.user).get(path).text
        assert ("Mira Quayle" in text, "Former player" in text) == (True, False)


def test_a_namesakes_number_is_theirs_for_good(ada, bo):
    teacher, (first, second, _typed) = taught_by(ada, ["Sam Lee", "sam lee", "Sam Lee (3)"])

    def listed():
        return list(map(str, pupils_of(teacher.group.classroom)))

    classrooms.dismiss(teacher, first)
    assert listed() == ["sam lee (2)", "Sam Lee (3)"]
    pupils.rename(teacher, second, "Sam Lee")
    joined(teacher, bo, "Sam Lee")
    assert listed() == ["Sam Lee (2)", "Sam Lee (3)", "Sam Lee (4)"]
    pupils.rename(teacher, pupils_of(teacher.group.classroom)[0], "Sam Leigh")
    assert listed()[0] == "Sam Leigh"
