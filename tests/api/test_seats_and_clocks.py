import pytest


def test_a_table_of_four_with_a_quick_start_and_a_game_clock(ada, bo, api):
    asked = {"seats": 4, "computers": ["club", "beginner"], "start": "quick"}
    made = api(ada, "POST matches", mode="private", clock={"seconds": 180, "increment": 2}, **asked)
    match = api(bo, f"POST matches/{made.json()['id']}/join").json()
    assert [player["name"] for player in match["players"]] == ["Ada", "Bo", "Inky", "Quill"]
    assert [player["level"] for player in match["players"]][2:] == ["club", "beginner"]
    assert (match["rounds_to_win"], match["turn_seconds"], match["points"]) == (1, None, [0] * 4)
    round_ = match["round"]
    assert (len(round_["given"]), round_["boxes"], round_["time_left"]) == (
        28,
        [0] * 4,
        [180_000] * 4,
    )


def test_undo_takes_back_one_line_on_one_device(ada, api):
    match = api(ada, "POST matches", mode="local", start="icelandic", rows=2, cols=2).json()
    assert (match["round"]["given"], match["round"]["time_left"]) == ([4, 5, 6, 9], None)
    for ply in (0, 1):
        api(ada, f"POST matches/{match['id']}/lines", round=1, ply=ply, line=ply)
    assert api(ada, f"POST matches/{match['id']}/undo").json()["round"]["lines"] == [0]


@pytest.mark.parametrize(
    "asked",
    [
        {"seats": 5},
        {"seats": 3, "mode": "quick"},
        {"seats": 3, "computers": ["master"]},
        {"seats": 3, "computers": ["club"] * 3},
        {"seats": 3, "computers": ["nobody"]},
        {"clock": {"seconds": 0}},
        {"clock": {"seconds": 60, "increment": -1}},
    ],
    ids=str,
)
def test_what_cannot_be_played_is_refused(ada, api, asked):
    assert api(ada, "POST matches", **{"mode": "private"} | asked).status_code == 422
