from games.coach import codes, diagrams
from games.coach.diagrams import pictured
from games.coach.review import positions_of
from games.coach.shapes import runs, safe_lines
from games.engine.chains import find_chains
from games.engine.offer import find_offer
from games.features.study.display.overlay import shapes_of
from tests.coach.games import played


def test_a_picture_gives_its_lines_with_seat_0_to_move():
    position = pictured("""
        +-+ +
        ! |
        + + +
    """)
    assert [position.board.name(line) for line in position.lines] == ["a1–b1", "b1–b2", "a1–a2"]
    assert position.turn == 0


def test_runs_agree_with_the_engines_chains():
    for seed in range(10):
        for position in positions_of(played((4, 5), seed)):
            board, drawn = position.board, find_offer(position.board, position.drawn).rest
            chains = [(it.boxes, not it.ends) for it in find_chains(board, drawn) if it.boxes]
            assert sorted(chains) == sorted(
                (len(it.boxes), it.is_loop) for it in runs(board, drawn)
            )


def test_the_overlay_names_what_the_guide_says_is_there():
    assert (
        shapes_of(diagrams.RUNS)["text"]
        == "0 safe lines left · 2 long chains, of 3 and 5 boxes · 1 loop, of 4 boxes"
    )
    assert [(2, 6, 10, 9, 8), "in-chain"] in shapes_of(diagrams.RUNS)["runs"]
    assert safe_lines(diagrams.SAFE_LINES.board, diagrams.SAFE_LINES.drawn)
    assert (diagrams.GREEDY.boxes, diagrams.REWARDED.boxes) == ((3, 6), (7, 2))


def test_every_line_of_the_largest_board_survives_its_code():
    assert codes.decode(codes.encode(range(312))) == list(range(312))
