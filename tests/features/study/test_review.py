from datetime import timedelta

import pytest
from django.utils import timezone

from games.coach import diagrams
from games.coach.reviewing import Progress
from games.coach.verdicts import Verdict
from games.features.study.services import reviews
from games.features.study.views.positions import fields_of
from games.models import Due, Match, StoredReview, User
from games.queries import history
from games.queries.state import load
from games.rules import Start
from games.services import endings
from tests.coach.games import played
from tests.features.study.steps import lost_by_greed, work_through_reviews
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
    assert done.status_code == 286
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
    mine, theirs = reviews.next_due(now), reviews.next_due(now)
    assert (reviews.claim(mine, now), reviews.claim(theirs, now)) == (True, False)
    assert reviews.next_due(now) is None

    later = now + reviews.LEASE + timedelta(seconds=1)
    assert reviews.claim(reviews.next_due(later), later)
    mine.remember(Progress((Verdict(-3, None, True),), 5))
    reviews.store(mine)
    assert StoredReview.objects.get().verdicts == []


def test_a_new_review_goes_before_one_that_has_had_its_time(ada, bo):
    old, new = (load(lost_by_greed(ada, bo)).round for _ in range(2))
    reviews.request(old, ada.pk)
    StoredReview.objects.update(spent=3_000)
    reviews.request(new, ada.pk)
    assert reviews.next_due(timezone.now()).round == new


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
