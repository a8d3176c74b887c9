import pytest

from games.coach import diagrams
from games.features.study.views.positions import fields_of
from games.models import Match
from games.queries.state import load
from games.runtime import refusals
from games.services import assistance, rooms
from tests.features.study.steps import lost_by_greed, work_through_reviews
from tests.support import play

POSITION = diagrams.GREEDY.at(15)


@pytest.fixture
def tried(client, ada, bo):
    """The code of a match in which a guest takes Bo's place."""
    fields = fields_of(POSITION) | {"source": lost_by_greed(ada, bo)}
    return client.post("/analysis/play/", fields).url.split("/")[2]


def drawers(client, code):
    turns = client.get(f"/m/{code}/replay/").context["turns"]
    return [turn["name"] for turn in turns for _line in turn["lines"]]


def test_it_shows_coordinates_and_is_no_win_in_history(client, tried):
    assert 'class="coordinate' in client.get(f"/m/{tried}/").text
    play.draw(tried, *diagrams.REWARDED.lines[15:])
    history = client.get("/history/").text
    assert "Practice from line 16" in history
    assert load(tried).seat(0).level_beaten == ""


def test_earlier_lines_stay_with_whoever_drew_them(client, tried):
    state = play.draw(tried, *diagrams.REWARDED.lines[15:])
    assert set(drawers(client, tried)[:15]) == {"Ada", "Bo"}
    assert set(drawers(client, tried)[15:]) == set(state.names)

    fields = fields_of(diagrams.REWARDED.at(17)) | {"source": tried}
    second = client.post("/analysis/play/", fields).url.split("/")[2]
    assert drawers(client, second) == drawers(client, tried)[:17]
    Match.objects.filter(code=tried).update(tried_from=None)
    assert set(drawers(client, tried)[:15]) == {"Blue", "Orange"}


def test_a_rematch_begins_from_the_same_position(client, tried):
    state = play.draw(tried, *diagrams.REWARDED.lines[15:])
    again = rooms.rematch(tried, state.seat(0).user)
    assert (again.round.position, again.round.assisted) == (POSITION, True)
    assert drawers(client, again.match.code) == drawers(client, tried)[:15]


def test_nothing_before_the_position_can_be_taken_back(tried):
    user_id = load(tried).seat(0).user_id
    with pytest.raises(refusals.Refusal):
        assistance.take_back(tried, user_id)
    play.draw(tried, diagrams.REWARDED.lines[15])
    assert assistance.take_back(tried, user_id).round.position == POSITION


def test_a_quick_start_is_kept_by_the_review_the_analysis_board_and_trying_again(client, ada, bo):
    code = play.start(ada, bo, rows=3, cols=3, start="quick")
    final = play.draw(code, *load(code).round.position.undrawn).round.position
    client.post(f"/m/{code}/review/begin/")
    work_through_reviews()
    page = client.get(f"/m/{code}/review/?ply=4")
    assert "Every line is proved" in page.text
    assert client.get(page.context["analysis_url"]).context["fields"] == fields_of(final)
    tried = client.post("/analysis/play/", page.context["fields"]).url.split("/")[2]
    assert load(tried).round.position == final.at(3)
    assert client.get("/analysis/?start=quick").context["fields"]["given"]
    assert client.get("/analysis/?size=2&start=quick&given=000206").status_code == 422
