import pytest

from games.records import MAX_BYTES, RecordError, read
from games.rules import Board

OURS = '[Doublecross "1"][Size "1x2"]\n'
LATER = '[Doublecross "2"][Size "2x2"]\n'


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OURS + "a1-b1 b1-a1", "Round 1. Move 2, b1-a1, is illegal: that line is already drawn"),
        (OURS + "Round 1 Round 2 a1-b2", "Round 2. Move 1, a1-b2, is illegal: a line joins"),
        (OURS + "c1-d1", "Move 1, c1-d1, is illegal: that line is off the board"),
        (OURS + "A: a1-b1 b1-c1", "Move 2, b1-c1, is illegal: it is the other player's turn"),
        (OURS + "B starts A: a1-b1", "Move 1, a1-b1, is illegal: it is the other player's"),
        (OURS + "a1-b1 oops", "Move 2: cannot read “oops”"),
        (OURS + "B resigns a1-b1", "Move 1 comes after a resignation"),
        (OURS + '[Start "swedish"] a1-b1', "that line is already drawn"),
        (OURS + '[Start "swedish"] b1-b2 a1-b1', "Move 2, a1-b1, is illegal: every line is"),
        (OURS + '[Start "swedish"] b1-b2 A resigns', "Nobody can resign"),
        (OURS + '[Start "danish"]', "The start “danish”"),
        (OURS + '[size "3x3"]', "size is given twice"),
        (OURS + "Round 1\n" * 101, "at most 100 rounds"),
        (OURS + '[A "x"]' * 101, "at most 100 tags"),
        ('[Doublecross "2"]', "version 2"),
        ('[Doublecross "3"]', "version 3; this site reads up to 2"),
        (OURS + '[Start "quick"]', "needs the tag"),
        (OURS + "C: a1-b1", "no player C"),
        (OURS + "A resigns B resigns", "B has no round to leave"),
        (OURS + '[Resigned "A B"]', "every player"),
        (OURS + "a1-b1 {3}", "Clock tag"),
        (LATER + "Given: a1-b1", "Only a quick start"),
        (LATER + '[Start "quick"] Given: a1-b1 a1-a2 b1-b2', "no box a third side"),
        (LATER + '[Start "quick"] Given: a1-b1 A: a1-b1', "already drawn"),
        (LATER + '[Clock "fast"]', "Cannot read the clock"),
        (LATER + '[C ""] A: a1-b1 B leaves B: a1-a2', "other player's turn"),
        ('[Size "13x2"]', "1 to 12 boxes a side, not 13×2"),
        ('[Size "big"]', "Cannot read the size “big”"),
        ('[Size "2"];b[haa];r[vaa];b[haa]', "Move 3, haa, is illegal: that line is already"),
        ('[Size "2"];b[haavaa]', "Move 2, vaa, is illegal: it is the other player's turn"),
        ('[Size "2"];b[haa];r[vaax]', "Move 3: cannot read “x”"),
        ('[Size "2"];b[haa];g[vaa]', "Move 2: cannot read"),
        ('{"game": [{"piece": "r(a6,v)"}]}', "Move 1, r(a6,v), is illegal: that line is off"),
        ('{"game": [{"piece": "b(a1,v)"}]}', "it is the other player's turn"),
        ('{"game": [{"piece": "r(a1,v)"}, null]}', "Move 2: cannot read “null”"),
        ('{"game": 5}', "no list of moves"),
        ('Title\n{"game": [}', "broken at line 2, column 11"),
        ('{"game": []}\n{"game": []}', "more than one game"),
        ("3,3\n(1, 1) - (2, 2)", "Move 1, (1, 1) - (2, 2), is illegal"),
        ("3,3\n(0, 3) - (0, 4)", "that line is off the board"),
        ("3,3\n(0, 0) - (0, 1)\n(0, 1) - (0, 0)", "Move 2, (0, 1) - (0, 0), is illegal: that line"),
        ("b1 a2 b1", "Move 3, b1, is illegal: that line is already drawn"),
        ("1.b1 2.a2 3.b2", "Move 3, b2, is a dot or a box"),
        ("b1a2h7", "Move 3, h7, is illegal: that line is off the board"),
        ("Moves: b1 a2\nd1 e2", "Move 1: cannot read “moves"),
        ("Moves: a1-b1\na1-a2", "Move 1: cannot read “moves"),
        (OURS + '[Event "Cup]\na1-b1', 'The tag “[Event "Cup]” is broken'),
        (OURS + '[Event Cup"]\na1-b1', "is broken"),
        (OURS + 'Event "Cup"]\na1-b1', "is broken"),
        ('[Event "Cup"\n' + OURS, "is broken"),
        ("[Size 5]\na1-b1", "The tag “[Size 5]” is broken"),
        ('[Size "2"]\n[Yellow "A"da"]\n;b[haa]', "is broken"),
        ("3,3\n(1, 1) (1, 2)\n(1, 0) - (1, 1)", "Move 1: cannot read"),
        ("(1, 0) - (1, 1)", "begins with its size"),
        ("P1(h,0,0) P1(h,1,0)", "Move 2, p1(h,1,0), is illegal: it is the other player's"),
        ("P1(x,0,0) P2(h,1,0)", "Move 1: cannot read"),
        ("P1(h,0,0) \x1b[2J", "cannot read “[2j”"),
        (" \n", "empty"),
        ("Dear diary", "not a game record in a known format"),
        (b"\x89PNG\x81\x00\xff", "not a text file"),
    ],
    ids=lambda value: repr(value[:40]),
)
def test_the_error_names_the_fault(text, message):
    with pytest.raises(RecordError) as caught:
        read(text, Board(2, 2))
    assert message in str(caught.value)


def test_the_size_limit_counts_bytes():
    assert read(OURS.ljust(MAX_BYTES)).board == Board(1, 2)
    for data in (OURS.ljust(MAX_BYTES + 1).encode(), OURS + "#" + "é" * (MAX_BYTES // 2)):
        with pytest.raises(RecordError, match="larger than 1 MB"):
            read(data)


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, '{"game":' * 50_000, '{"game": ["\n", ' + "[" * 100_000],
    ids=["lists", "objects", "hidden behind a broken string"],
)
def test_absurd_nesting(text):
    with pytest.raises(RecordError, match="nested"):
        read(text)


def test_an_error_can_be_translated_whole():
    with pytest.raises(RecordError) as caught:
        read(OURS + "c1-d1")
    translated = caught.value.phrase.render(lambda template: f"<{template}>")
    assert translated == "<Round 1. <Move 1, c1-d1, is illegal: <that line is off the board>.>>"
