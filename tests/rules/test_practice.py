from games.rules import Board, Position
from games.rules.practice import boxes_given_away, practice_choices

BOARD = Board(2, 2)


def choices(board, lines):
    return practice_choices(board, Position.after(board, lines).drawn)


def test_it_takes_a_box_on_offer():
    assert choices(BOARD, [0, 2, 6]) == [7]


def test_it_avoids_giving_a_third_side():
    assert choices(BOARD, [0, 6]) == [1, 3, 4, 5, 8, 9, 10, 11]


def test_with_nothing_safe_it_gives_the_shortest_chain():
    # One lone box at the top left, and a chain of three around it.
    drawn = Position.after(BOARD, [2, 7, 8, 11, 5, 4]).drawn
    assert practice_choices(BOARD, drawn) == [0, 6]
    assert [boxes_given_away(BOARD, drawn, line) for line in (0, 1, 3)] == [1, 3, 3]
