import re
from pathlib import Path

import pytest

from games.records import read, unpack
from tests.records import samples
from tests.records.samples import GAME

HABITS = {
    "utf-8 mark": lambda text: text.encode("utf-8-sig"),
    "mark in pasted text": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-16 big-endian": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "upper case": str.upper,
    "lower case": str.lower,
    "blank lines": lambda text: "\n\n" + text.replace("\n", "\n \n\n"),
    "indented": lambda text: "\t " + text.replace("\n", "  \n\t "),
    "spaced out": lambda text: re.sub(r"([,;()\[\]-])", r" \1 ", text),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "title": lambda text: f'Round 2 [final], "the long one" {{2026}} (5, 5)\n\n{text}',
    "code fence": lambda text: f"```text\n{text}\n```\n",
    "end-of-file mark": lambda text: text + "\x1a",
}


@pytest.mark.parametrize("habit", HABITS)
@pytest.mark.parametrize("spell", samples.FORMATS + samples.FORUM_FORMATS)
def test_reads_like_a_clean_file(spell, habit):
    clean, untidy = read(spell(GAME)), read(HABITS[habit](spell(GAME)))
    assert len(unpack(HABITS[habit](spell(GAME)))) == 1
    assert (untidy.board, untidy.rounds) == (clean.board, clean.rounds)
    assert [name.lower() for name in untidy.players] == [name.lower() for name in clean.players]


@pytest.mark.parametrize(
    ("spell", "names", "encoding"),
    [
        (samples.championship, ("红方", "藍隊乗"), "gbk"),
        (samples.native, ("红方", "蓝方"), "gbk"),
        (samples.native, ("藍隊", "紅方"), "gbk"),
        (samples.native, ("藍隊", ""), "gbk"),
        (samples.native, ("王", "A队"), "gbk"),
        (samples.native, ("Team红方", ""), "gbk"),
        (samples.little_golem, ("Conceição", "Hämäläinen"), "cp1252"),
        (samples.native, ("Jääskeläinen", "“Öz” O’Neil"), "cp1252"),
        (samples.little_golem, ("Müller", "Søren"), "cp1252"),
        (samples.championship, ("Müller", "José"), "cp1252"),
    ],
)
def test_names_in_windows_encodings(spell, names, encoding):
    language = {"gbk": "zh-hans", "cp1252": "de"}[encoding]
    (piece,) = unpack(spell(GAME, names).encode(encoding), language)
    assert piece.read().players == names


@pytest.mark.parametrize("spell", samples.FORMATS + samples.FORUM_FORMATS)
def test_a_title_in_gbk(spell):
    (piece,) = unpack(f"点格棋 决赛\n{spell(GAME)}".encode("gbk"), "zh-hans")
    assert piece.read().rounds == read(spell(GAME)).rounds


def test_a_code_page_is_known_without_a_language():
    file = Path(__file__).parents[1] / "data/imports/windows-1251.txt"
    assert read(file.read_bytes()).players == ("Иван Петров", "Мария Соколова")
    names = ("Conceição", "Hämäläinen")
    assert read(samples.little_golem(GAME, names).encode("cp1252")).players == names


def test_utf_8_is_known_by_a_name_at_the_end_of_a_long_file():
    text = "# and so on\n" * 30_000 + samples.native(GAME, ("Zoë", "明"))
    assert read(text.encode()).players == ("Zoë", "明")


def test_punctuation_from_a_chinese_keyboard():
    assert read('{"game": [{"piece": "r（a6，h）"}]}').rounds[0].lines == (0,)


def test_escapes_cannot_smuggle_in_what_no_database_stores():
    assert read(r'{"R": "a\u0000\ud800", "game": []}').players[0] == "a\ufffd\ufffd"
    assert read(r'[Size "2"][A "a\u0000\ud800"]').players[0] == "a\ufffd\ufffd"
