import json
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from games.coach import diagrams
from games.records import Record, RoundRecord, write
from games.rules import Start
from tests.coach.games import played
from tests.records import samples
from tests.support.processes import ROOT, clean_environment


@pytest.fixture
def analyse(tmp_path, capsys):
    def run(text, *options):
        (tmp_path / "game").write_text(text)
        call_command("analyse", str(tmp_path / "game"), *options)
        return capsys.readouterr().out

    return run


def test_it_tells_people_where_the_round_turned(analyse):
    printed = analyse(samples.native(diagrams.GREEDY, ("Ada", "Bo\x1b[2J")))
    assert "Ada against Bo[2J\n3×3 boxes (4×4 dots) · 3–6 in boxes\n" in printed
    assert "16. Ada, c1–c2: This line lost the round" in printed
    assert "Best wins 7–2 · played loses 3–6 · proved" in printed


def test_json_from_a_real_process_that_makes_no_data_folder(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "analyse", "-", "--json"],
        input=samples.native(diagrams.GREEDY).encode("utf-16"),
        env=clean_environment(DOUBLECROSS_DATA=str(tmp_path / "data")),
        capture_output=True,
        check=True,
    )
    review = json.loads(done.stdout)
    plies = review.pop("plies")
    assert review == {"rows": 3, "cols": 3, "players": ["North", "South"], "boxes": [3, 6]}
    assert plies[15] == {
        "line": 14,
        "seat": 0,
        "value": 5,
        "best": 15,
        "loss": 8,
        "exact": True,
    } | {"chance": 1, "better": [15]}
    assert len(plies) == 24
    assert not (tmp_path / "data").exists()


def test_any_game_of_a_file_or_zip(tmp_path, capsys):
    games = [played((2, 2), seed) for seed in range(3)]
    files = {"a": samples.native(games[0]), "b": "".join(map(samples.native, games[1:]))}
    (tmp_path / "games").write_bytes(samples.zipped(files))
    call_command("analyse", str(tmp_path / "games"), "--json", "--game", "3")
    plies = json.loads(capsys.readouterr().out)["plies"]
    assert tuple(ply["line"] for ply in plies) == games[2].lines


def test_a_later_round_of_a_swedish_match(analyse):
    one, other = (played((3, 3), seed, Start.SWEDISH) for seed in (1, 2))
    rounds = RoundRecord(one.lines), RoundRecord(other.lines[:7])
    text = write(Record(one.board, Start.SWEDISH, rounds=rounds))
    review = json.loads(analyse(text, "--json", "--round", "2"))
    assert review["start"] == "swedish"
    assert [ply["line"] for ply in review["plies"]] == list(other.lines[:7])


@pytest.mark.parametrize(
    ("text", "options", "complaint"),
    [
        ('[Size "2"] a1-b1 a1-b1', [], "Move 2, a1-b1, is illegal: that line is already drawn"),
        ('[Size "2"] a1-b1', ["--round", "0"], "no round 0: the record has 1"),
        ('[Size "2"] a1-b1', ["--game", "2"], "no game 2: the file has 1"),
        ("P1(h,0,0)", [], "--size"),
        ("P1(h,0,0)", ["--size", "13"], "1 to 12 boxes a side"),
        ("x" * 1_000_001, [], "larger than 1 MB"),
    ],
    ids=range(6),
)
def test_bad_input_gets_a_sentence(analyse, text, options, complaint):
    with pytest.raises(CommandError, match=complaint):
        analyse(text, *options)


def test_a_missing_file_gets_a_sentence(tmp_path):
    with pytest.raises(CommandError, match="No such file"):
        call_command("analyse", str(tmp_path / "absent"))
