import json

import pytest

from games.models import Standing, User
from games.services import endings, new_matches
from tests.support import play
from tests.support.processes import ROOT
from tests.support.reading import inside, words

pytestmark = pytest.mark.django_db


def codes(response):
    return [entry.state.match.code for entry in response.context["entries"]]


def test_history_is_filtered_by_opponent_kind_and_result(client, ada, bo):
    won, lost = play.finished(ada, bo), play.finished(play.account("Émile"), ada)
    computer = new_matches.play_computer(ada, play.small(), "club").match.code
    client.force_login(ada)
    expected = {
        "": [computer, lost, won],
        "opponent=éMI": [lost],
        "opponent=club": [computer],
        "opponent=ada": [],
        "opponent=%25": [],
        "kind=private": [lost, won],
        "result=won": [won],
        "kind=private&result=lost": [lost],
        "kind=nonsense": [],
    }
    assert {query: codes(client.get(f"/history/?{query}")) for query in expected} == expected


def test_history_is_paged_and_keeps_its_filter(client, ada, bo):
    played = [play.start(ada, bo) for _ in range(21)]
    client.force_login(ada)
    first = client.get("/history/?kind=private")
    assert "?kind=private&amp;page=2" in first.text
    assert codes(first) + codes(client.get("/history/?page=2")) == played[::-1]
    assert [client.get(f"/history/?page={page}").status_code for page in ("0", "x", "9" * 40)] == [
        200
    ] * 3


def test_a_tie_on_the_standard_board_reads_as_one_for_both_and_in_the_replay(client, ada, bo):
    games = map(json.loads, (ROOT / "tests/data/games.jsonl").read_text().splitlines())
    tied = next(game for game in games if game["boxes"] == [18, 18])
    code = play.start(ada, bo, rows=6, cols=6)
    play.draw(code, *tied["lines"])
    for user in (ada, bo):
        client.force_login(user)
        assert "18–18: no point" in client.get(f"/m/{code}/").text
        assert "Tie, 18–18" in client.get(f"/m/{code}/replay/").text


def test_equal_points_share_a_rank_across_pages_and_your_own_is_shown(client):
    users = User.objects.bulk_create(User(username=f"p{n}", name_key=f"p{n}") for n in range(60))
    points = [9] * 2 + [5] * 50 + [1] * 8
    Standing.objects.bulk_create(
        Standing(user=user, opponents="all", period="all", table="people", points=total)
        for user, total in zip(users, points, strict=True)
    )
    client.force_login(users[-1])
    pages = [client.get(f"/leaderboard/?page={number}") for number in (1, 2)]
    first, second = ([(row.rank, row.user) for row in page.context["rows"]] for page in pages)
    assert [rank for rank, _user in first[:-1] + second] == [1] * 2 + [3] * 50 + [53] * 8
    assert first[-1] == (53, users[-1])


def test_a_guest_sees_their_total_but_is_not_listed(client, ada):
    play.finished(guest := play.guest(), ada)
    client.force_login(guest)
    response = client.get("/leaderboard/")
    rows = [(row.rank, row.user, row.figure) for row in response.context["rows"]]
    assert rows == [(1, ada, 0), (None, guest, 1)]
    assert "Make an account to be listed" in response.text


def test_a_row_of_history_says_who_when_and_how_it_ended(ada, bo, as_user):
    play.finished(ada, bo)
    play.play_rounds(play.start(ada, bo, rounds_to_win=2), *[play.SEAT_1_WINS] * 2)
    play.draw(code := play.start(ada, bo), 0, 1)
    endings.resign_match(code, bo.pk)
    play.start(ada, bo)
    rows = inside(as_user(ada).get("/history/"), "ul", "entries").split("</li>")[:-1]
    assert list(map(words, rows)) == [
        "Bo Today · 2×2 Your turn",
        "Bo Today · 2×2 · Bo resigned Won",
        "Bo Today · 2×2 Lost 0–2",
        "Bo Today · 2×2 Won 3–1",
    ]


def test_a_profile_shows_each_of_two_players_their_private_matches_and_nobody_else(
    ada, bo, as_user
):
    code = play.finished(ada, bo)
    other = play.finished(bo, cy := play.account("Cy"))
    for viewer, name, result in ((ada, "Bo", "Won 3–1"), (bo, "Ada", "Lost 1–3")):
        page = as_user(viewer).get(f"/players/{name}/")
        assert words(inside(page, "section", 'id="shared"')).endswith(result)
        assert (code in page.text, other in page.text) == (True, False)
        assert "No matches to show" not in page.text
    assert all(code not in as_user(it).get("/players/Ada/").text for it in (cy, None))
