import pytest

from games.coach import diagrams
from games.features.study.views.positions import analysis_url, fields_of
from games.models import User
from games.queries.state import load
from games.rules import Board, Position, Start
from games.runtime import limits
from games.services import endings, new_matches
from tests.records import samples
from tests.support import play

OPENING = Position.after(Board(2, 2), [0, 5])


def values(client, position):
    return client.post("/analysis/values/", fields_of(position))


def test_each_lines_value_with_the_best_first(client):
    answer = values(client, diagrams.GREEDY.at(15)).json()
    assert answer["values"][0] == {"line": 15, "text": "+5", "spoken": "+5, proved", "kind": "best"}
    assert len(answer["values"]) == 9
    assert answer["outlook"] == "With best play, Blue wins 7–2."
    assert answer["control"] == "With best play, Blue has control."
    assert values(client, diagrams.GREEDY).json()["outlook"] == "Orange wins 6–3."
    assert not User.objects.exists()


@pytest.mark.parametrize("start", Start)
def test_an_address_gives_its_position_and_branches_back(client, start):
    position = Position.after(Board(3, 4), [5, 6], start, first=1)
    game = client.get(f"{analysis_url(position)}&ply=1&other=0507").context["game"]
    assert (game["lines"], game["first"], game["ply"], game["others"]) == ((5, 6), 1, 1, [(5, 7)])


@pytest.mark.parametrize(
    "query",
    [
        *("size=13", "size=0x3", "size=big", "start=danish", "first=2", "other=0"),
        *("lines=0", "lines=0101", "lines=zz", "lines=-1", "lines=00&start=swedish"),
        pytest.param("lines=" + "00" * 5000, id="long"),
    ],
)
def test_a_bad_address_gets_a_reason(client, query):
    assert client.get(f"/analysis/?{query}").status_code == 422


def test_the_current_position_against_a_person_is_declined_until_the_round_ends(client, ada, bo):
    code = play.start(ada, bo)
    client.force_login(bo)
    assert values(client, OPENING.at(0)).status_code == 200
    play.draw(code, 5, 0)
    assert "playing this position against a person" in values(client, OPENING).text
    assert client.post("/analysis/play/", fields_of(OPENING)).status_code == 403
    assert client.post("/import/", {"text": samples.native(OPENING)}).status_code == 403
    assert values(client, OPENING.at(1)).status_code == 200
    endings.resign_round(code, ada.pk)
    assert values(client, OPENING).status_code == 200


def test_somebody_elses_round_is_no_obstacle(client, ada, bo):
    play.draw(play.start(ada, bo), *OPENING.lines)
    client.force_login(play.guest())
    assert values(client, OPENING).status_code == 200


def test_against_the_computer_it_marks_the_round_as_assisted(client, ada):
    code = new_matches.play_computer(ada, play.small()).match.code
    play.draw(code, *OPENING.lines)
    client.force_login(ada)
    values(client, OPENING.at(1))
    assert not load(code).round.assisted
    assert values(client, OPENING).status_code == 200
    assert load(code).round.assisted


def test_one_visitor_meets_the_limit_and_a_classmate_does_not(client, settings):
    settings.LIMIT_FACTOR = 2.5 / limits.ENGINE_REQUESTS.count
    classmate = type(client)()
    for visitor in (client, classmate):
        visitor.get("/analysis/")
    assert [values(client, OPENING).status_code for _ in range(3)] == [200, 200, 429]
    assert values(classmate, OPENING).status_code == 200
