import json
import zipfile
from pathlib import Path

import pytest

from games.records import RecordError, unpack
from games.records.limits import MAX_GAMES, MAX_UNPACKED_BYTES
from games.rules import Board
from tests.records import samples

FOLDER = Path(__file__).parents[1] / "data" / "imports"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
GAMES = [samples.random_game(Board(5, 5), seed) for seed in range(3)]
SPELLINGS = samples.FORMATS + samples.FORUM_FORMATS


def readings(data):
    """Each game's lines, or why it cannot be read."""
    found = []
    for piece in unpack(data):
        try:
            found.append(piece.read().rounds[0].lines)
        except RecordError as error:
            found.append(str(error))
    return found


@pytest.mark.parametrize("name", EXPECTED)
def test_the_sample_files(name):
    records = [piece.read() for piece in unpack((FOLDER / name).read_bytes())]
    assert EXPECTED[name] == [
        {"rows": it.board.rows, "cols": it.board.cols, "lines": list(it.rounds[0].lines)}
        for it in records
    ]


@pytest.mark.parametrize("between", ["\n", "\n\n", "\r\n\r\n", "\n\nThe next game\n", "\n----\n"])
@pytest.mark.parametrize("spell", SPELLINGS)
def test_games_one_after_another(spell, between):
    assert readings(between.join(map(spell, GAMES))) == [game.lines for game in GAMES]


def test_a_json_list_of_games():
    text = json.dumps([json.loads(samples.championship(game)) for game in GAMES], indent=1)
    assert readings(text) == [game.lines for game in GAMES]


@pytest.mark.parametrize("spell", SPELLINGS)
def test_a_bad_game_spoils_only_itself(spell):
    first, second, third = map(spell, GAMES)
    found = readings(f"{first}\n\n{second[: len(second) // 2]}?!\n\n{third}")
    assert (found[0], type(found[1]), found[2]) == (GAMES[0].lines, str, GAMES[2].lines)


def test_a_broken_tag_is_laid_at_its_own_game():
    first, second = map(samples.little_golem, GAMES[:2])
    found = readings(first + second.replace('"Ladder"', '"Ladder'))
    assert (found[0], "is broken" in found[1]) == (GAMES[0].lines, True)


def test_one_game_over_several_rows_with_a_slip_is_still_one():
    (found,) = readings("b1 a2 d1 f1 h1\nj1 a4 b1 a6 a8")
    assert "Move 8, b1, is illegal" in found


def test_a_zip_gives_its_games_and_names_the_files_that_hold_none():
    files = {
        "account.json": "{}",
        "games/": "",
        "__MACOSX/._two": b"\0\5",
        "games/two": "\n".join(map(samples.native, GAMES[:2])).encode("utf-16"),
        "photo.png": b"\x89PNG\x81\x00\xff",
        "more.zip": samples.zipped({"a": "b"}),
    }
    first, second, photo, inner = readings(samples.zipped(files))
    assert (first, second) == (GAMES[0].lines, GAMES[1].lines)
    assert ("not a text file" in photo, "ZIP inside" in inner) == (True, True)
    assert unpack(samples.zipped(files))[2].file == "photo.png"


def test_the_most_games_are_taken():
    assert len(unpack('[Size "2"] a1-b1\n' * MAX_GAMES)) == MAX_GAMES


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: '[Size "2"] a1-b1\n' * (MAX_GAMES + 1), "more than 1000 games"),
        (lambda: samples.zipped(dict.fromkeys(map(str, range(1001)), "")), "more than 1000"),
        (lambda: samples.zipped(dict.fromkeys("ab", "2,2\n" * 501)), "more than 1000"),
        (lambda: samples.zipped({"a": bytes(MAX_UNPACKED_BYTES + 1)}), "more than 10 MB"),
        (lambda: samples.zipped({"a": "b"})[:-9], "damaged"),
        (lambda: samples.zipped({}), "no games"),
        (lambda: bytes(4_000_001), "larger than 4 MB"),
    ],
)
def test_what_is_refused_whole(make, complaint):
    with pytest.raises(RecordError, match=complaint):
        unpack(make())


def test_a_zip_that_understates_its_size_is_not_unpacked_past_it():
    packed = samples.zipped({"a": bytes(300_000)})
    understated = packed.replace((300_000).to_bytes(4, "little"), (9).to_bytes(4, "little"))
    assert readings(understated) == ["This file is damaged."]
    assert "unusual way" in readings(samples.zipped({"a": "b"}, zipfile.ZIP_BZIP2))[0]


@pytest.mark.parametrize("between", ["", "Round 2"])
def test_our_bare_lines_without_dashes_are_one_record(between):
    lines = "\n".join(GAMES[0].board.name(line).replace("–", "") for line in GAMES[0].lines)
    text = f"Round 1\n{lines}\n\n{between}\n{lines}" if between else lines
    assert readings(text) == [GAMES[0].lines]


@pytest.mark.parametrize("between", ["", " "])
@pytest.mark.parametrize("spell", SPELLINGS)
def test_games_with_no_line_break_between_them(spell, between):
    text = between.join(spell(game).strip() for game in GAMES)
    assert readings(text) == [game.lines for game in GAMES]


def test_files_that_were_joined_as_they_are():
    found = readings((FOLDER / "three-with-no-line-break.txt").read_bytes())
    assert [(len(lines), lines[0]) for lines in found] == [(24, 12), (24, 4), (24, 1)]


def test_a_tag_in_a_comment_begins_no_game():
    assert readings('[Size "2"]\na1-b1 # as in [Event "Cup"]\na1-a2') == [(0, 6)]
