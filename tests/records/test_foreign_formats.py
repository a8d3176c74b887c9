import json

import pytest

from games.records import RoundRecord, SizeNeeded, read
from games.rules import Board
from tests.records import samples
from tests.records.samples import GAME


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ('[Size "5"] ;b[hdb];r[vce]', ["b4–c4", "e3–e4"]),
        ('{"game": [{"piece": "r(a2,h)"}, {"piece": "b(f1,v)"}]}', ["a5–b5", "f5–f6"]),
        ("4,3\n(1, 0) - (1, 1)\n(4, 2) - (3, 2)", ["a1–b1", "d2–d3"]),
        ("P1(h,0,2) P2(v,1,0)", ["c1–d1", "a2–a3"]),
    ],
)
def test_coordinates(text, names):
    record = read(text, Board(5, 5))
    assert [record.board.name(line) for line in record.rounds[0].lines] == names


@pytest.mark.parametrize("spell", samples.FORMATS)
def test_a_whole_game(spell):
    record = read(spell(GAME))
    assert (record.board, record.rounds) == (GAME.board, (RoundRecord(GAME.lines),))
    assert not record.warnings


@pytest.mark.parametrize("spell", [samples.dabble, samples.openspiel])
@pytest.mark.parametrize("board", [Board(2, 7), Board(4, 1), Board(12, 12)])
def test_rows_and_columns_are_not_swapped(spell, board):
    game = samples.random_game(board)
    record = read(spell(game))
    assert record.position(record.rounds[0]) == game


@pytest.mark.parametrize("spell", samples.FORMATS)
def test_an_unfinished_game(spell):
    assert read(spell(GAME.at(17)), GAME.board).rounds[0].lines == GAME.lines[:17]


def test_openspiel_asks_for_the_size_of_an_unfinished_game():
    with pytest.raises(SizeNeeded):
        read(samples.openspiel(GAME.at(59)))


def test_openspiel_as_a_printed_list():
    actions = samples.openspiel(GAME).split()
    for text in (str(actions), json.dumps(actions, indent=2), ", ".join(actions)):
        assert read(text).rounds[0].lines == GAME.lines


def test_a_stated_size_wins_over_the_one_given():
    assert read("4,3\n(1, 0) - (1, 1)", Board(5, 5)).board == Board(2, 3)


@pytest.mark.parametrize("spell", [samples.little_golem, samples.championship])
def test_the_first_mover_has_the_first_seat(spell):
    assert read(spell(GAME)).players == ("North", "South")


def test_a_little_golem_resignation():
    record = read('[Size "3"]\n;b[haa];r[resign] 1-0')
    assert record.rounds == (RoundRecord((0,), resigned=1),)


def test_a_stated_score_that_the_lines_do_not_give_is_pointed_out():
    (warning,) = read(samples.championship(GAME, RScore=25, BScore="0")).warnings
    first, second = GAME.boxes
    assert str(warning) == f"The record states 25–0, but its lines give {first}–{second}."


def test_names_that_look_like_other_formats():
    names = (";b[haa] P1(h,0,0)", "(1, 0) - (1, 1) a1-b1")
    for spell in (samples.native, samples.little_golem, samples.championship):
        record = read(spell(GAME, names))
        assert (record.players, record.rounds[0].lines) == (names, GAME.lines)


def test_a_file_that_is_legal_for_dabble_and_ksquares_says_so_and_offers_both():
    record = read("3,3\n# saved by hand\n(1, 1) - (1, 2)")
    assert (record.board, record.other_reading.board) == (Board(2, 2), Board(3, 3))
    assert record.other_reading.board.name(*record.other_reading.rounds[0].lines) == "b2–b3"
    assert "could also be KSquares’, on 3×3" in str(*record.warnings)


@pytest.mark.parametrize("spell", samples.FORUM_FORMATS)
def test_the_forum_is_read_on_5x5_if_it_fits_and_otherwise_asks(spell):
    record, larger = read(spell(GAME)), samples.random_game(Board(12, 9))
    assert (record.rounds[0].lines, "5×5" in str(*record.warnings)) == (GAME.lines, True)
    with pytest.raises(SizeNeeded):
        read(spell(larger))
    for record in (read(spell(larger), larger.board), read(f'[Size "12x9"] {spell(larger)}')):
        assert (record.rounds[0].lines, record.warnings) == (larger.lines, ())


def test_a_resignation_on_the_forum():
    assert read("1.b1 2.a2 3.d1 4.resign").rounds[0].resigned == 1


@pytest.mark.parametrize("text", ["a1b1 b1b2", "b1a1b1b2", "b1 a1 b2 b1", "1) b1-a1, 2) b1-b2"])
def test_our_dots_are_not_taken_for_midpoints(text):
    assert read(text, Board(2, 2)).rounds[0].lines == (0, 7)
