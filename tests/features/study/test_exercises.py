import pytest

from games.coach import codes, diagrams
from games.coach.lessons import LESSONS
from games.coach.puzzle_making import winning_lines
from games.coach.puzzles import Theme, all_puzzles
from games.features.study.models import Solved, StoredReview
from games.features.study.queries import own_puzzles
from games.features.study.services import coaching
from games.models import User
from tests.coach.test_lessons import turns
from tests.features.study.steps import lost_by_greed, turn, work_through_reviews
from tests.records import samples
from tests.support import play

TRY = "/learn/double-cross/try/"
RIGHT, WRONG = (turn(diagrams.OFFERED, names) for names in ("b1b2 d1d2", "b1b2 c1c2 d1d2 a2a3"))


def test_every_lesson_has_a_page_and_looking_creates_nobody(client):
    pages = ["/learn/", "/learn/rules/", "/puzzles/themes/", "/puzzles/1/"]
    pages += [f"/learn/{it.slug}/" for it in LESSONS]
    assert {client.get(page).status_code for page in pages} == {200}
    assert not User.objects.exists()


def test_a_wrong_try_is_played_out_and_explained(client):
    answer = client.post(TRY, WRONG).json()
    assert (answer["state"], answer["heading"]) == ("failed", "That loses 3–6")
    assert "gives up control" in answer["text"]
    assert sorted(answer["lines"]) == list(range(24))
    assert not Solved.objects.exists()


def test_a_lesson_wants_more_than_a_win(client):
    answer = client.post(TRY, turn(diagrams.OFFERED, "d1d2")).json()
    assert (answer["state"], answer["heading"]) == (
        "failed",
        "That wins 6–3, but you can do better",
    )


def test_being_shown_the_answer_solves_nothing(client):
    answer = client.post(TRY).json()
    assert (answer["state"], answer["heading"]) == ("shown", "The answer wins 7–2")
    assert answer["text"].startswith("Draw b1–b2, d1–d2.")
    assert not Solved.objects.exists()


def test_progress_is_saved_once_and_follows_a_guest_into_their_account(client, ada):
    for _ in range(2):
        assert client.post(TRY, RIGHT).json()["heading"] == "Right! You win 7–2"
    client.post("/accounts/login/", {"username": "Ada", "password": play.PASSWORD})
    assert Solved.objects.get().user == ada
    assert client.get("/learn/").text.count("Solved") == 1


@pytest.mark.parametrize("lines", ["0", "zz", "00", "0d", "0f0d", "é"])
def test_what_is_not_a_turn_is_refused(client, lines):
    assert client.post(TRY, {"lines": lines}).status_code == 422


@pytest.mark.parametrize(
    "address", ["/learn/x/", "/puzzles/0/", "/puzzles/9999/", "/puzzles/next/?theme=x"]
)
def test_what_does_not_exist_is_not_found(client, address):
    assert client.get(address).status_code == 404


def test_the_next_puzzle_is_an_unsolved_one_of_the_chosen_kind(client, ada):
    kind = "theme=sacrifice&difficulty=easy"
    first, second, *rest = (
        it for it in all_puzzles() if (it.theme, it.difficulty) == (Theme.SACRIFICE, "easy")
    )
    client.force_login(ada)
    assert client.get(f"/puzzles/next/?{kind}").url == f"/puzzles/{first.number}/?{kind}"
    answer = {"lines": codes.encode(winning_lines(first.position)[:1])}
    assert client.post(f"/puzzles/{first.number}/try/", answer).json()["state"] == "solved"
    assert client.get(f"/puzzles/next/?{kind}").url == f"/puzzles/{second.number}/?{kind}"
    assert f"1 of {len(rest) + 2}" in client.get("/puzzles/themes/").text

    for puzzle in (second, *rest):
        coaching.mark_solved(ada, puzzle.key)
    assert "solved every puzzle" in client.get(f"/puzzles/next/?{kind}&after=1", follow=True).text


def test_the_daily_puzzle_says_so(client):
    assert "<h1>Today’s puzzle" in client.get("/puzzles/daily/", follow=True).text


def test_a_turning_point_becomes_a_puzzle_for_the_player_who_made_it(client, ada, bo):
    code = lost_by_greed(ada, bo)
    assert client.get(f"/m/{code}/puzzle/").status_code == 404
    client.force_login(ada)
    client.post("/puzzles/yours/search/")
    assert not StoredReview.objects.exists()

    client.force_login(bo)
    assert "Looking through 1 round" in client.post("/puzzles/yours/search/", follow=True).text
    work_through_reviews()
    assert own_puzzles(ada.pk) == []
    assert [it.position for it in own_puzzles(bo.pk)] == [diagrams.GREEDY.at(15)]
    assert "Find the win that was missed" in client.get(f"/m/{code}/puzzle/?round=1").text
    answer = client.post(f"/m/{code}/puzzle/try/?round=1", turn(diagrams.OFFERED, "d1d2"))
    assert answer.json()["state"] == "solved"
    assert "Solved" in client.get("/insights/").text


def test_an_import_gives_a_puzzle_only_from_the_importers_own_seat(client, ada):
    swapped = type(diagrams.GREEDY).after(diagrams.GREEDY.board, diagrams.GREEDY.lines, first=1)
    client.force_login(ada)
    review = client.post("/import/", {"text": samples.native(swapped)}).url.split("?")[0]
    client.post(f"{review}begin/")
    work_through_reviews()
    for seat in ("neither", "0", "1"):
        assert own_puzzles(ada.pk) == []
        client.post(review.replace("/review/", "/import/player/"), {"seat": seat})
    (puzzle,) = own_puzzles(ada.pk)
    answer = client.post(f"/m/{puzzle.round.match.code}/puzzle/try/", turn(swapped, "d1d2"))
    assert answer.json()["heading"] == "Right! You win 7–2"


def test_control_is_not_spoken_of_before_it_is_taught(client):
    position = LESSONS[0].position
    for after in turns(position):
        tried = {"lines": codes.encode(after.lines[position.ply :])}
        assert "control" not in client.post("/learn/boxes/try/", tried).json()["text"]
