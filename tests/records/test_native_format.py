import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.records import Departure, Record, RoundRecord, read, write
from games.rules import Board, Start
from tests.records.samples import LATER_VERSION, random_game

WRITTEN = """\
[Doublecross "1"]
[Size "1x2"]
[Start "icelandic"]
[A "North \\"N\\""]
[B "南"]
[Event "Club night"]

Round 1
A: a1-b1
B: b1-b2* c1-c2
A: b1-c1
Score 1-1

Round 2
B starts
A resigns
"""

texts = st.text(st.characters(codec="utf-8", exclude_characters="\x00"), max_size=30)


@st.composite
def records(draw):
    board = Board(draw(st.integers(1, 12)), draw(st.integers(2, 4)))
    start = draw(st.sampled_from(Start))
    rounds = []
    for seed in draw(st.lists(st.integers(0, 999), max_size=3)):
        game = random_game(board, seed, start, first=draw(st.integers(0, 1)))
        ply = draw(st.just(game.ply) | st.integers(0, game.ply))
        automatic = draw(st.frozensets(st.integers(0, ply - 1))) if ply else frozenset()
        resigned = draw(st.sampled_from([None, 0, 1])) if ply < game.ply else None
        rounds.append(RoundRecord(game.lines[:ply], game.first, automatic, resigned))
    tags = draw(st.dictionaries(st.sampled_from(["Event", "Date", "Yellow"]), texts))
    return Record(board, start, (draw(texts), draw(texts)), tuple(rounds), tags)


@given(records())
def test_any_match_survives_a_round_trip(record):
    assert read(write(record).encode()) == record


@pytest.mark.parametrize("name", ['"]\n[Size "2"]', "\\", "\ufeff\u200d\r", "[" * 40, " # ", "“”"])
def test_awkward_names_survive(name):
    record = Record(Board(2, 2), players=(name, name))
    assert read(write(record)) == record


def test_what_is_written():
    rounds = (
        RoundRecord((0, 5, 6, 1), automatic=frozenset({1})),
        RoundRecord(first=1, resigned=0),
    )
    record = Record(
        Board(1, 2), Start.ICELANDIC, ('North "N"', "南"), rounds, {"Event": "Club night"}
    )
    assert write(record) == WRITTEN


def test_a_typed_record_needs_only_its_size_and_lines():
    record = read("[size “2×3”]\nb1a1, A1 – A2  # a corner\nc2-c3")
    assert [record.board.name(line) for line in record.rounds[0].lines] == [
        "a1–b1",
        "a1–a2",
        "c2–c3",
    ]


def test_bare_lines_under_a_title():
    record = read("Round 2 of the cup\n\na1-b1 a1-a2 b1-b2 a2-b2")
    assert (record.board, len(record.rounds)) == (Board(1, 1), 1)


def test_a_tag_cannot_replace_one_of_the_format():
    with pytest.raises(ValueError, match="size"):
        write(Record(Board(2, 2), tags={"SIZE": "3x3"}))


def test_the_later_version():
    record = read(LATER_VERSION)
    (round_,) = record.rounds
    assert (record.clock, record.departures) == ((60, 1), {1: Departure.RESIGNED})
    assert (round_.given, round_.exits, round_.times[-1]) == ((0, 5), ((3, 1),), 58_250)
    assert (round_.resigned, round_.on_time, record.position(round_).boxes) == (0, True, (0, 0, 1))
    assert write(record) == LATER_VERSION


def test_tags_that_the_later_version_uses_are_ordinary_in_the_first():
    record = read('[Doublecross "1"][Size "2"][C "x"][Clock "slow"][Resigned "no"] a1-b1')
    assert record.tags == {"C": "x", "Clock": "slow", "Resigned": "no"}
    assert write(record).startswith('[Doublecross "1"]')
