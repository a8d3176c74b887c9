from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach import diagrams
from games.coach.reviewing import Progress, review_now
from games.coach.verdicts import Verdict
from games.features.study import limits as study_limits
from games.features.study.models import MOST_TRIES, StoredReview
from games.features.study.services import reviews
from games.features.study.views.positions import fields_of
from games.models import Due, Match, User
from games.queries import history
from games.queries.state import load
from games.rules import Board, Start
from games.services import endings
from tests.coach.games import played
from tests.features.study.steps import lost_by_greed, work_through_reviews
from tests.records import samples
from tests.support import play


def test_opening_the_page_stores_nothing_and_its_script_begins_one_review(client, ada, bo):
    address = f"/m/{lost_by_greed(ada, bo)}/review/"
    assert "Start the review" in client.get(address).text
    assert (StoredReview.objects.count(), User.objects.count()) == (0, 2)
    for _ in range(2):
        assert client.post(f"{address}begin/").status_code == 204
    assert StoredReview.objects.count() == 1
    assert client.get(f"{address}progress/").status_code == 200

    work_through_reviews()
    done = client.get(f"{address}progress/")
    assert "data-follows" not in done.text
    assert "The round turned at line 16, by Bo. Every line is proved." in done.text
    assert client.get(address).context["ply"] == 16


def test_only_a_finished_round_has_a_review(client, ada, bo):
    code = lost_by_greed(ada, bo)
    endings.next_round(code, ada.pk)
    for method, end in ((client.get, ""), (client.post, "begin/"), (client.get, "progress/")):
        statuses = [method(f"/m/{code}/review/{end}?round={n}").status_code for n in (0, 2, 3)]
        assert statuses == [404, 409, 404]
    assert client.get(f"/m/{code}/review/?ply=999").context["round"].number == 1


def test_a_round_resigned_before_its_first_line(client, ada, bo):
    code = play.start(ada, bo)
    endings.resign_round(code, ada.pk)
    client.post(f"/m/{code}/review/begin/")
    work_through_reviews()
    assert "No line changed the result." in client.get(f"/m/{code}/review/").text


def test_a_name_stays_text(client, ada):
    guest = play.guest()
    User.objects.filter(pk=guest.pk).update(display_name="<b>&\"'")
    code = lost_by_greed(ada, guest)
    client.post(f"/m/{code}/review/begin/")
    work_through_reviews()
    page = client.get(f"/m/{code}/review/").text
    assert "<b>&" not in page
    assert "by &lt;b&gt;&amp;&quot;&#x27;." in page


def test_one_server_has_a_review_until_its_lease_runs_out(ada, bo):
    reviews.request(load(lost_by_greed(ada, bo)).round, ada.pk)
    now = timezone.now()
    mine = reviews.take(now)
    assert reviews.take(now) is None

    later = now + reviews.LEASE + timedelta(seconds=1)
    assert reviews.take(later) == mine
    mine.remember(Progress((Verdict(-3, None, True),), 5))
    reviews.store(mine)
    assert StoredReview.objects.get().verdicts == []


def test_a_new_review_goes_before_one_that_has_had_its_time(ada, bo):
    old, new = (load(lost_by_greed(ada, bo)).round for _ in range(2))
    reviews.request(old, ada.pk)
    StoredReview.objects.update(spent=3_000)
    reviews.request(new, ada.pk)
    assert reviews.take(timezone.now()).round == new


@pytest.mark.parametrize(
    "position",
    [
        diagrams.GREEDY.at(15),
        played((3, 3), 1, Start.SWEDISH, first=1).at(4),
        played((2, 3), 1, Start.ICELANDIC).at(0),
    ],
)
def test_trying_again_is_an_assisted_unlisted_match_against_the_master(client, ada, position):
    client.force_login(ada)
    address = client.post("/analysis/play/", fields_of(position)).url
    state = load(address.split("/")[2])
    assert (state.round.position, state.round.assisted) == (position, True)
    assert (state.seat(position.turn).user, state.seat(1 - position.turn).level) == (ada, "master")
    assert state.match.due_for == Due.IDLE
    assert not history.played(ada, None).exists()

    play.draw(state.match.code, *position.undrawn)
    assert sum(ada.standings.values_list("points", flat=True)) == 0


@pytest.mark.parametrize("fields", [fields_of(diagrams.GREEDY), {"size": "1x3"}])
def test_a_full_or_tiny_board_cannot_be_tried(client, fields):
    assert client.post("/analysis/play/", fields).status_code == 422
    assert not Match.objects.exists()


def test_a_review_that_always_fails_is_given_up_and_can_be_asked_for_again(client, ada, bo):
    address, now, tries = f"/m/{lost_by_greed(ada, bo)}/review/", timezone.now(), 0
    client.post(f"{address}begin/")
    while reviews.take(now := now + 2 * reviews.LEASE):
        tries += 1
    page = client.get(f"{address}progress/")
    assert (tries, "has stopped" in page.text) == (MOST_TRIES, True)
    assert "data-follows" not in page.text
    assert client.post(f"{address}begin/", {"again": ""}).status_code == 302
    work_through_reviews()
    assert "Every line is proved" in client.get(address).text


def test_a_review_stored_by_the_first_release_shows_and_then_gains_its_whole_turns(client, ada, bo):
    address = f"/m/{lost_by_greed(ada, bo)}/review/"
    client.post(f"{address}begin/")
    work_through_reviews()
    rows = StoredReview.objects.get().verdicts
    rows[-1][2] = False
    StoredReview.objects.update(verdicts=[row[:4] for row in rows], slips=None)
    assert "The round turned at line 16" in client.get(address).text
    client.post(f"{address}begin/")
    work_through_reviews()
    assert "That hands over 2 boxes." in client.get(address).text
    assert StoredReview.objects.get().progress.verdicts[-1].expected_score is not None


def test_a_resignation_is_named_and_the_winners_line_did_not_lose_the_round(client, ada, bo):
    code = play.start(bo, ada, rows=3, cols=3)
    play.draw(code, *diagrams.GREEDY.lines[:18])
    endings.resign_round(code, ada.pk)
    client.post(f"/m/{code}/review/begin/")
    work_through_reviews()
    page = client.get(f"/m/{code}/review/").text
    assert "Ada resigned. With best play, Ada was winning." in page
    assert "lost the round" not in page


def test_with_no_turning_point_it_opens_on_the_players_own_costliest_line(client, ada, bo):
    games = (played((2, 3), seed) for seed in range(200))
    review = next(
        it for it in map(review_now, games) if not it.turning_point and len(it.costliest(1)) > 1
    )
    code = play.start(ada, bo, rows=2, cols=3)
    play.draw(code, *review.final.lines)
    client.post(f"/m/{code}/review/begin/")
    work_through_reviews()
    for seat, player in enumerate((ada, bo)):
        client.force_login(player)
        page = client.get(f"/m/{code}/review/")
        own = [step for step in review.steps if step.seat == seat]
        opened = review.steps[page.context["ply"] - 1]
        assert (opened.seat, opened.loss) == (seat, max(step.loss for step in own))
        assert {step.seat for step, *_ in page.context["costliest"]} <= {seat}


def test_the_largest_review_is_a_small_page_at_a_limited_rate(client, settings):
    game = samples.random_game(Board(12, 12))
    address = client.post("/import/", {"text": samples.native(game)}).url
    verdicts = [[0, line, False, None, 0.5] for line in (None, *reversed(game.lines))]
    StoredReview.objects.create(round=Match.objects.get().rounds.get(), verdicts=verdicts)
    settings.LIMIT_FACTOR = 1.5 / study_limits.REVIEW_PAGES.count
    assert len(client.get(address).content) < 120_000
    assert client.get(address).status_code == 429
