import csv
import io
import re
from datetime import timedelta

import openpyxl
import pytest
from django.utils import timezone

from games.coach import codes
from games.coach.exercises import after_turn, judge
from games.coach.lessons import LESSONS
from games.coach.puzzles import all_puzzles
from games.features.classes import limits
from games.features.classes.models import Homework, Try
from games.features.classes.services import contests
from games.features.classes.services import homework as service
from games.features.study.services import coaching
from games.features.tournaments.services import hosting
from games.models import Match, Seat
from games.services import endings
from tests.features.classes.steps import set_homework, taught_by
from tests.support import play

PUZZLE = all_puzzles()[0]


@pytest.fixture
def year7(ada):
    return taught_by(ada, ["=Mira", "Tobias"])


def turns_of(position):
    """A wrong turn and a right one."""
    ending, free = judge(position, [], False, 60_000).ending, position.board.line_count
    right = []
    for line, seat in list(zip(ending.lines, ending.movers, strict=True))[position.ply :]:
        if seat != position.turn:
            break
        right.append(line)
    quiet = [[it] for it in range(free) if not position.drawn >> it & 1 and position.draw(it).turn]
    return next(it for it in quiet if judge(position, it, False, 60_000).slip), right


def spreadsheet(client, homework):
    address = homework.get_absolute_url()
    file = client.get(f"{address}marks.csv").content.decode("utf-8-sig")
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{address}marks.xlsx").content))
    cells = [[cell.removeprefix("'") for cell in row] for row in csv.reader(io.StringIO(file))]
    assert [list(map(str, row)) for row in book.active.values] == cells
    return list(csv.DictReader(io.StringIO(file)))


def test_setting_it_twice_sets_it_once_and_a_theme_brings_new_puzzles(year7, as_user):
    teacher, _pupils = year7
    client, path = as_user(teacher.user), f"{teacher.group.classroom.get_absolute_url()}homework/"
    form = {"title": "One", "due": timezone.localdate(), "theme": "loop", "count": 2}
    form |= {"numbers": "1, 40 - 41", "lessons": [LESSONS[1].slug], "levels": ["club"]}
    assert client.post(path, form).url == client.post(path, form).url
    client.post(path, form | {"title": "Two"})
    one, two = (list(it.tasks.order_by("pk")) for it in Homework.objects.order_by("pk"))
    assert [task.kind for task in one] == ["lesson", *["puzzle"] * 5, "level"]
    themed = {task.key for task in one[4:6] + two[4:6]}
    assert [puzzle.theme for puzzle in all_puzzles() if puzzle.key in themed] == ["loop"] * 4


@pytest.mark.parametrize(
    "bad",
    [{"numbers": it} for it in ("", "0", "1-999999", "1-50", "one", "²")]
    + [{"due": "2001-01-01"}, {"due": "9999-12-31"}, {"levels": "nobody"}, {"title": " "}],
    ids=str,
)
def test_bad_homework_is_explained(year7, as_user, bad):
    teacher, _pupils = year7
    form = {"title": "One", "due": timezone.localdate(), "numbers": "1"} | bad
    page = as_user(teacher.user).post(
        f"{teacher.group.classroom.get_absolute_url()}homework/", form
    )
    assert (page.status_code, "errorlist" in page.text, Homework.objects.count()) == (422, True, 0)


@pytest.mark.slow
def test_the_teacher_sees_each_try(year7, bo, as_user, engine):
    teacher, (mira, tobias) = year7
    coaching.mark_solved(mira.user, LESSONS[0].key)
    homework, (wrong, right) = set_homework(teacher), turns_of(PUZZLE.position)
    assert "1 of 3 done" in as_user(mira.user).get("/").text
    for user, turns in (
        (mira.user, [wrong, right, wrong]),
        (tobias.user, [wrong, []]),
        (bo, [wrong]),
    ):
        for lines in turns:
            as_user(user).post("/puzzles/1/try/", {"lines": codes.encode(lines)})
    assert (Try.objects.count(), "2 of 3 done" in as_user(mira.user).get("/").text) == (4, True)
    client = as_user(teacher.user)
    rows = spreadsheet(client, homework)
    columns = ("Pupil", "Tasks done", "Puzzle 1", "Puzzle 1: tries")
    assert [[row[it] for it in columns] for row in rows] == [
        ["'=Mira", "2", "done", "2"],
        ["Tobias", "0", "not done, saw the answer", "1"],
    ]
    grid = client.get(homework.get_absolute_url()).text
    assert ("Done in 2 tries" in grid, "Done before it was set" in grid) == (True, True)
    tries = client.get(f"{homework.get_absolute_url()}{mira.pk}/").text
    assert tries.count('class="board ') == 1
    assert f'shown" data-line="{wrong[0]}"' in tries


def test_an_opponent_counts_once_beaten_and_lateness_shows(year7, as_user):
    teacher, (mira, _tobias) = year7
    homework, client = set_homework(teacher), as_user(mira.user)
    for _match in range(2):
        board = client.post(f"{homework.get_absolute_url()}play/", {"level": "beginner"}).url
        play.draw(code := board.split("/")[2], 0, 1)
        endings.resign_match(code, mira.user_id)
    assert client.post(f"{homework.get_absolute_url()}play/", {"level": "club"}).status_code == 422

    def mark():
        row = spreadsheet(as_user(teacher.user), homework)[0]
        return row["Beat Beginner"], row["Beat Beginner: tries"]

    assert mark() == ("not done", "2")
    Seat.objects.filter(match__code=code, user=mira.user).update(
        outcome="won", level_beaten="beginner"
    )
    assert mark() == ("done", "2")
    Match.objects.filter(code=code).update(ended_at=homework.due_at + timedelta(seconds=1))
    assert mark() == ("done, late", "2")
    lost = as_user(teacher.user).get(f"{homework.get_absolute_url()}{mira.pk}/").text
    assert lost.count("A lost match") == 1


def test_only_so_many_wrong_tries_are_kept(year7, monkeypatch):
    teacher, (mira, _tobias) = year7
    set_homework(teacher)
    monkeypatch.setattr(limits, "MAX_TRIES_KEPT", 2)
    for is_right in (False, False, False, True):
        service.note_try(mira.user_id, PUZZLE.key, [0], is_right)
    assert list(Try.objects.order_by("pk").values_list("is_right", flat=True)) == [
        False,
        False,
        True,
    ]


def test_a_task_leads_back_to_its_homework_for_the_class_only(year7, bo, as_user):
    teacher, (mira, _tobias) = year7
    homework = set_homework(teacher)
    path = f"/puzzles/1/?homework={homework.pk}"
    assert path in as_user(mira.user).get(homework.get_absolute_url()).text
    assert ["Week 1" in as_user(it).get(path).text for it in (mira.user, bo, None)] == [1, 0, 0]


@pytest.mark.slow
def test_a_worksheets_answers_win(as_user, engine):
    page = as_user().get("/worksheets/puzzles/", {"numbers": "1-3", "theme": "loop", "count": 1})
    assert page.text.count('class="board ') == 8
    for item in page.context["items"]:
        position = item["puzzle"].position
        named = {position.board.name(line): line for line in range(position.board.line_count)}
        lines = [named[name] for name in item["lines"].split(", ")]
        assert after_turn(position, lines).ply > position.ply
        assert judge(position, lines, False, 60_000).slip is None


def test_worksheets_and_grids_have_limits(as_user):
    assert as_user().get("/worksheets/puzzles/", {"numbers": "1-41"}).status_code == 422
    statuses = [
        as_user().get("/worksheets/grids/", {"rows": it, "cols": 4, "grids": 6}) for it in (3, 13)
    ]
    assert [it.status_code for it in statuses] == [200, 422]
    assert statuses[0].text.count('class="board rows3 cols4"') == 6


def test_next_stays_in_the_homework_and_ends_at_its_page(ada, bo, as_user):
    teacher, (pupil, *_others) = taught_by(ada)
    set_ = set_homework(teacher)
    lesson, puzzle = (
        f"/learn/{LESSONS[0].slug}/?homework={set_.pk}",
        f"/puzzles/1/?homework={set_.pk}",
    )

    def onward(user, path):
        return re.search('id="onward".*?href="(.+?)"', as_user(user).get(path).text)[1]

    assert (onward(pupil.user, lesson), onward(pupil.user, puzzle)) == (puzzle, lesson)
    coaching.mark_solved(pupil.user, LESSONS[0].key)
    assert onward(pupil.user, puzzle) == set_.get_absolute_url()
    assert onward(bo, puzzle).startswith("/puzzles/next/")


def test_a_late_pupil_who_types_the_tournaments_code_is_sent_to_their_card(ada, client):
    teacher, _pupils = taught_by(ada)
    tournament = contests.start(teacher, hosting.Plan(options=play.small()))
    for path in (tournament.get_absolute_url(), f"/join/?code={tournament.code}"):
        assert "use your card" in client.get(path).text
