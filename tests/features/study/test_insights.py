from django.utils import timezone

from games.coach import diagrams
from games.coach.reviewing import skim
from games.features.study import insights
from games.features.study.models import StoredReview
from games.features.study.queries import lesson_for_round
from games.features.study.services import reviews
from games.models import User
from games.queries.state import load
from tests.coach.games import PLENTY
from tests.features.study.steps import lost_by_greed, turn, work_through_reviews
from tests.records import samples
from tests.support import play


def use_idle_time():
    while review := reviews.take(timezone.now(), is_wanted=False):
        review.remember(skim(review.round.position, review.progress, PLENTY))
        reviews.store(review)


def test_a_newcomer_is_told_what_to_do_and_nobody_is_created(client):
    assert "Finish a round" in client.get("/insights/").text
    assert client.post("/insights/").status_code == 302
    assert not User.objects.exists()


def test_it_sums_the_players_own_mistakes_and_links_to_lessons_and_puzzles(client, ada, bo):
    code, _again = (lost_by_greed(ada, bo) for _ in range(2))
    play.finished(bo, ada)
    client.force_login(bo)
    assert "3 rounds will be reviewed" in client.get("/insights/").text
    assert not StoredReview.objects.exists()
    client.post("/insights/")
    assert reviews.take(timezone.now()) is None
    use_idle_time()

    page = client.get("/insights/")
    assert "can be more than the board holds" in page.text
    greed = next(it for it in page.context["habits"] if it["name"] == "Missed a double-cross")
    assert (greed["boxes"], greed["times"], greed["lesson"].slug) == (8, 2, "double-cross")
    assert (page.context["reviewed"], page.context["thrown_count"]) == (3, 2)
    assert [rows for _heading, rows in page.context["tables"]] == [
        [("2×2", [1, 0, 0]), ("3×3", [0, 0, 2])],
        [("You started", [1, 0, 2])],
    ]
    assert f"/m/{code}/puzzle/?round=1&amp;ply=15" in page.text
    answer = client.post(f"/m/{code}/puzzle/try/?round=1&ply=15", turn(diagrams.OFFERED, "d1d2"))
    assert answer.json()["state"] == "solved"
    assert client.get(f"/m/{code}/puzzle/?round=1&ply=22").status_code == 404

    client.force_login(ada)
    assert "Missed a double-cross" not in client.get("/insights/").text


def test_only_an_import_that_the_player_calls_their_own_counts(client, ada):
    client.force_login(ada)
    for names in (("Cy", "Di"), ("Cy", "ada")):
        client.post("/import/", {"text": samples.native(diagrams.GREEDY, names)})
    assert [(it.seat, it.result) for it in insights.outings(ada.pk)] == [(1, 1)]


def test_an_accounts_rounds_are_found_unasked_and_a_guests_are_not(ada, bo):
    lost_by_greed(play.guest(), play.guest())
    round_ = load(lost_by_greed(ada, bo)).round
    assert insights.lately_finished() == [round_.pk]
    reviews.leave_for_idle_time([round_.pk])
    use_idle_time()
    assert insights.lately_finished() == []


def test_a_review_that_is_asked_for_goes_on_from_what_was_skimmed(client, ada, bo):
    code = lost_by_greed(ada, bo)
    reviews.leave_for_idle_time([load(code).round.pk])
    assert "Start the review" in client.get(f"/m/{code}/review/").text
    client.post(f"/m/{code}/review/begin/")
    assert reviews.take(timezone.now(), is_wanted=False) is None
    work_through_reviews()
    assert "Every line is proved" in client.get(f"/m/{code}/review/progress/").text


def test_the_lesson_for_a_players_costliest_mistake(ada, bo):
    round_ = load(lost_by_greed(ada, bo)).round
    assert lesson_for_round(round_, 0) is None
    reviews.request(round_, bo.pk)
    work_through_reviews()
    advice = lesson_for_round(round_, 0)
    assert (advice.lesson.slug, advice.ply, advice.boxes) == ("double-cross", 15, 4)
