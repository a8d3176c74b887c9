from dataclasses import replace
from datetime import timedelta

from django.utils import timezone

from games.coach import diagrams
from games.coach.pondering import ALL_THOUGHT, ONE_THOUGHT, ponder
from games.coach.solver import Survey, settle, survey
from games.coach.verdicts import Verdict
from games.engine.answers import LineValue
from games.features.study import limits as study_limits
from games.features.study.models import StoredReview, Thought
from games.features.study.services import reviews, thoughts
from games.features.study.views.positions import fields_of
from games.referee import thinking
from games.rules import Board, Position
from tests.coach.games import PLENTY, played
from tests.features.study.steps import lost_by_greed, work_through_reviews
from tests.support import play

POSITION = diagrams.GREEDY.at(15)


def think(client, position, **more):
    return client.post("/analysis/think/", fields_of(position) | more)


def work(milliseconds=PLENTY):
    while thought := thoughts.take(timezone.now()):
        position = thought.position
        thoughts.store(
            thought, position, ponder(position, thought.found(position.turn), milliseconds)
        )


def test_what_it_proves_is_kept_for_whichever_seat_is_to_move(client, monkeypatch):
    assert think(client, POSITION, begin="").json()["thinking"]
    work()
    answer = think(client, POSITION).json()
    assert (answer["thinking"], answer["report"]) == (False, "Every line’s value is proved.")
    monkeypatch.setattr(thinking, "ask", None)
    swapped = Position.after(POSITION.board, POSITION.lines, first=1)
    kept = client.post("/analysis/values/", fields_of(swapped)).json()
    assert kept["outlook"] == "With best play, Orange wins 7–2."
    assert kept["control"] == "With best play, Orange has control."
    assert not think(client, swapped, begin="").json()["thinking"]


def test_estimates_become_the_proved_values():
    for seed in range(4):
        position = played((3, 4), seed).at(12 + seed)
        proved = survey(position, PLENTY)
        wrong = Verdict(-proved.verdict.value, position.undrawn[0], False, chance=0.4)
        assert settle(position, PLENTY, wrong).proved_result == proved.verdict.proved_result
        guesses = Survey(dict.fromkeys(position.undrawn, LineValue(9, False)), wrong)
        pondering = ponder(position, guesses, PLENTY)
        assert (pondering.is_done, pondering.found.lines) == (True, proved.lines)


def test_a_position_beyond_any_proof_is_not_given_the_whole_minute(client):
    position = Position.opening(Board(9, 9))
    think(client, position, begin="")
    work(30)
    assert "too early for a proof" in think(client, position).json()["report"]


def test_a_think_that_always_fails_ends_with_its_minute(client):
    think(client, POSITION, begin="")
    now, tries = timezone.now(), 0
    while thoughts.take(now := now + 2 * reviews.LEASE):
        tries += 1
    assert tries == ALL_THOUGHT / ONE_THOUGHT
    assert think(client, POSITION).json()["report"] == "The engine failed on this."
    thoughts.forget_estimates(now + timedelta(days=2))
    assert not Thought.objects.exists()


def test_a_proof_goes_into_the_review_that_asked_for_it(client, ada, bo):
    code = lost_by_greed(ada, bo)
    client.post(f"/m/{code}/review/begin/")
    work_through_reviews()
    stored = StoredReview.objects.get()
    verdicts = list(stored.progress.verdicts)
    verdicts[24 - 15] = Verdict(5, 15, False, chance=0.7)
    stored.remember(replace(stored.progress, verdicts=verdicts))
    stored.save()
    assert "may have turned at line 16" in client.get(f"/m/{code}/review/").text

    think(client, POSITION, begin="", source=code, round=1)
    work()
    work_through_reviews()
    page = client.get(f"/m/{code}/review/").text
    assert "The round turned at line 16, by Bo. Every line is proved." in page
    assert "That hands over 2 boxes." in page


def test_it_is_refused_for_a_round_in_play_a_full_board_and_too_often(client, ada, bo, settings):
    play.draw(play.start(ada, bo), 0)
    client.force_login(bo)
    assert think(client, Position.after(Board(2, 2), [0]), begin="").status_code == 403
    assert think(client, diagrams.GREEDY, begin="").status_code == 422
    settings.LIMIT_FACTOR = 1.5 / study_limits.LONG_THINKS.count
    statuses = [think(client, POSITION.at(ply), begin="").status_code for ply in (9, 9, 10)]
    assert statuses == [200, 200, 429]
