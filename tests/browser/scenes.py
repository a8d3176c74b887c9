"""States that take long to reach by hand, made in a site's database before it starts.

Nothing here has a clock of less than a day. Names are Cyrillic, for the pseudo-locale.
"""

import json
from datetime import timedelta
from random import Random

from django.test import Client
from django.utils import timezone, translation

from games.coach.lessons import LESSONS
from games.coach.puzzles import all_puzzles
from games.features.archive.models import ImportBatch
from games.features.archive.services import batches, imports
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import classrooms, contests, homework, pupils
from games.features.moderation import services as moderation
from games.features.study.services import coaching, puzzles, reviews
from games.features.tournaments.services import director, entrants, hosting
from games.queries.state import load
from games.records import read, unpack
from games.rules import Board, Position
from games.services import new_matches
from tests.features.classes.steps import set_homework
from tests.features.study.steps import lost_by_greed, work_through_reviews
from tests.features.tournaments.steps import in_play, play_out
from tests.support import play

SLOW = {"turn_seconds": 86_400, "rounds_to_win": 1}
RECORD = "3,3\n(1, 1) - (1, 2)\n"


def stage():
    """Prints each scene's session key, and its paths."""
    with translation.override("ru"):
        scenes = [*_school(), *_tournaments(), *_study(), *_staff()]
    print(json.dumps([(_session(user), paths) for user, paths in scenes]))


def _session(user):
    (browser := Client()).force_login(user)
    return browser.session.session_key


def _school():
    teacher = play.account("Учитель")
    names = ["Анна Соколова", "Константин Преображенский-Воскресенский", "Анна Соколова", "Ян Ли"]
    classroom = classrooms.create(teacher, "", "Седьмой", names)
    place, (pupil, released, *_others) = classroom.members.get(user=teacher), pupils_of(classroom)
    set_ = set_homework(place)
    classroom.homework.update(title="Неделя")
    homework.note_try(pupil.user_id, LESSONS[0].key, LESSONS[0].position.undrawn[:1], False)
    pupils.release(place, released)
    classrooms.set_joining(place, True)
    classrooms.set_inviting(place, True)
    classroom.refresh_from_db()
    root, tasks = classroom.get_absolute_url(), set_.get_absolute_url()
    tournament = contests.start(place, hosting.Plan(options=play.small(**SLOW)))
    board, host = f"/m/{min(in_play(tournament).values())}/", tournament.get_absolute_url()
    idle = classrooms.create(teacher, "", "Восьмой", names).get_absolute_url()
    pages = ("", "settings/", "add/", "cards/", "homework/", f"people/{pupil.pk}/")
    entrant = f"{host}players/{pupil.user.entries.get().pk}/"
    yield teacher, [*(root + page for page in pages), idle, tasks, f"{tasks}{pupil.pk}/"]
    yield teacher, [tournament.get_host_url(), entrant, board, "/accounts/data/"]
    yield teacher, ["/worksheets/puzzles/?numbers=1", "/worksheets/grids/?rows=3&cols=3&grids=2"]
    yield pupil.user, ["/", root, tasks, f"/puzzles/1/?homework={set_.pk}", host]
    yield released.user, ["/accounts/claim/", pupil.user.card.get_absolute_url()]
    yield play.account("Новичок"), [f"/classes/join/{classroom.pupil_code}/"]


def _tournaments():
    host, *players = map(play.account, ["Хозяин", "Алла", "Борис", "Вера", "Глеб"])
    options, tomorrow = play.small(listed=True, **SLOW), timezone.now() + timedelta(days=1)
    cup, coming = (
        hosting.create(host, "Кубок", hosting.Plan("knockout", options, pause_seconds=0, **more))
        for more in ({}, {"starts_at": tomorrow})
    )
    for player in players:
        for tournament in (cup, coming):
            entrants.join(tournament, player, player.name)
    director.start(cup, host.pk)
    cup.refresh_from_db()
    board, root = in_play(cup)["АллаГлеб"], cup.get_absolute_url()
    play_out(cup)
    yield host, [cup.get_host_url(), coming.get_host_url(), "/watch/"]
    yield players[0], [root, f"{root}table/", coming.get_absolute_url(), f"/m/{board}/"]
    yield players[0], ["/players/Алла/"]


def _study():
    student, rival = play.account("Ученица"), play.account("Соперник")
    for _page_of_history in range(20):
        play.finished(student, rival)
    lost, won = _duel(student, wins=False), _duel(student, wins=True)
    greedy = lost_by_greed(rival, student, **SLOW)
    reviews.request(load(greedy).round, student.pk)
    work_through_reviews()
    first = all_puzzles()[0]
    puzzles.record_try(student, first, True, timezone.localdate())
    coaching.mark_solved(student, first.key)
    imported = imports.keep(student, read(RECORD), None).match
    batch = batches.begin(ImportBatch(user=student), unpack("4,4\n(1, 1) - (1, 2)\n" * 2), "")
    while batches.import_next():
        pass
    yield student, ["/history/", "/players/Ученица/", "/puzzles/themes/", "/insights/", "/"]
    yield student, ["/puzzles/1/"]
    yield student, [f"/m/{won}/", f"/m/{lost}/lesson/", f"/m/{greedy}/puzzle/"]
    yield student, [f"/m/{imported.code}/replay/", batch.get_absolute_url()]


def _duel(user, wins):
    board, rng = Board(5, 5), Random(1)
    while True:
        lines = rng.sample(range(board.line_count), board.line_count)
        if (Position.after(board, lines).winner == 0) == wins:
            break
    code = new_matches.play_computer(user, play.small(rows=5, cols=5, rounds_to_win=1)).match.code
    play.draw(code, *lines)
    return code


def _staff():
    staff, rude, renamed = play.account("Смотритель", is_staff=True), play.guest(), play.guest()
    code = play.finished(staff, rude)
    moderation.report(staff, rude, "name", "Грубо", code, "")
    moderation.rename(staff, renamed, "Тихоня")
    yield staff, ["/staff/", f"/m/{code}/report/"]
    yield renamed, ["/", "/offline/"]
