import io
import json
import zipfile
from pathlib import Path
from random import Random

import openpyxl
import pytest
import xlsxwriter
from django.utils import translation

from games.features.classes.roster import MAX_BYTES, read
from games.features.classes.roster.layout import guess
from games.runtime.refusals import Malformed
from tests.records.samples import zipped

FOLDER = Path(__file__).parents[2] / "data" / "rosters"
EXPECTED = json.loads((FOLDER / "expected.json").read_text())
NAMES = ["Ada Lovelace", "Grace Hopper", "Émile du Châtelet"]
TABLE = [["Surname", "First name", "Form"], ["Lovelace", "Ada", "7B"], ["Hopper", "Grace", "7B"]]
TABLE += [["du Châtelet", "Émile", "7B"]]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def refusal(data):
    with pytest.raises(Malformed) as refused:
        read(data)
    return refused.value.detail


@pytest.mark.parametrize(
    "text",
    [
        "Ada Lovelace\nGrace Hopper\nÉmile du Châtelet",
        "\r\n  Ada  Lovelace \r\n\r\nGrace\xa0Hopper\rE\u0301mile du Châtelet\r\n",
        "Lovelace, Ada\nHopper, Grace\ndu Châtelet, Émile",
        "Lovelace, Ada\nGrace Hopper\nÉmile du Châtelet",
        "Name\nLovelace, Ada\nHopper, Grace\ndu Châtelet, Émile",
        'Pupil name,Form\n"Lovelace, Ada",7B\n"Hopper, Grace",7B\n"du Châtelet, Émile",7B',
        "Lovelace, Ada;7B\nHopper, Grace;7B\ndu Châtelet, Émile;7B",
        "Class 7B\n1. Ada Lovelace\n2. Grace Hopper\n3) Émile du Châtelet\nTotal: 3",
        "Maths club, autumn 2026\n\nAda Lovelace\nGrace Hopper\nÉmile du Châtelet",
        "- Ada Lovelace <ada@example.org>\n- Grace Hopper\n- Émile du Châtelet",
        "Ada Lovelace, Grace Hopper, Émile du Châtelet",
        "1\tAda\tLovelace\tF\n2\tGrace\tHopper\tF\n3\tÉmile\tdu Châtelet\tM",
        "A\nB\nC\nD\nE\nName;Form\nAda Lovelace;7\nGrace Hopper;7\nÉmile du Châtelet;7",
        "Ada,Lovelace\nGrace,Hopper\nÉmile,du Châtelet",
        "Ada Lovelace,Oak\nGrace Hopper,Ash\nÉmile du Châtelet,Elm",
        "Pupils\nSpring term\nNom;Prénom\nLovelace;Ada\n;\nHopper;Grace\ndu Châtelet;Émile",
        "Apellidos|Nombre\nLovelace|Ada\nHopper|Grace\nApellidos|Nombre\ndu Châtelet|Émile",
        "sep=:\nID:first_name:LAST_NAME\n1:Ada:Lovelace\n2:Grace:Hopper\n3:Émile:du Châtelet",
        "Student ID,Student Surname,Legal Forename,Parent name\n1,Lovelace,Ada,Anne Byron\n"
        "2,Hopper,Grace,Mary Murray\n3,du Châtelet,Émile,",
    ],
)
def test_lists_as_teachers_keep_them(text):
    reading = guess([text], "")
    assert (reading.names, reading.doubts) == (NAMES, [])


@pytest.mark.parametrize("name", EXPECTED)
def test_the_exports_of_school_systems(name):
    reading = read((FOLDER / name).read_bytes())
    assert ("ambiguous" if reading.doubts else reading.names) == EXPECTED[name]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Legal Surname,Preferred Surname,Forename\nHolt,Marsh,Mira", "Preferred Surname"),
        ("Ada\tAugusta\tLovelace\nGrace\tBrewster\tHopper", "Hopper"),
        ("Child\tJulia\nDiaz\tEva", "Julia"),
        ("Mira Holt, Jonas Weber", "Jonas Weber"),
        ("Mira, Jonas, Leah\nOmar, Samuel, Kimi", "Mira, Jonas, Leah"),
        ("Ada Lovelace\nGroup 2\nGrace Hopper", "Group 2"),
        ("Ada;Lovelace\nGrace Hopper\nBo;Li", "Grace Hopper"),
        ("Etunimi;Luokka\nMira;7B\nLea;7B", "Etunimi · Luokka"),
        ("Chess club\nHolt, Mira\nRoux, Lea", "Chess club"),
        ("Name;Known as\n;Mira Holt", "Known as"),
        ("Ada;Lovelace\nAbsent\nBo;Li", "Absent"),
    ],
)
def test_what_could_be_read_another_way_is_named(text, cause):
    assert f"“{cause}”" in str(guess([text], "").doubts[0])


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_separator_and_encoding(separator, encoding):
    text = "\r\n".join(map(separator.join, [["Register of 7B", "", ""], [], *TABLE]))
    reading = guess([text.encode(encoding)], "")
    assert (reading.names, reading.skipped[0]) == (NAMES, "Register of 7B")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1250", ["Łukasz Żółć", "Małgorzata Wiśniewska"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Öztürk"]),
        ("cp1256", ["مريم أحمد", "علي حسن"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
    ],
)
def test_older_code_pages(encoding, names):
    assert read("\n".join(names).encode(encoding)).names == names


@pytest.mark.parametrize("language", ["de", "es", "fr", "pt-br"])
def test_the_teachers_language_settles_code_pages_that_look_alike(language):
    names = ["Chloé Dubois", "Björn Åkesson", "Siobhán O’Brien", "François Nuñez"]
    with translation.override(language):
        assert read("\n".join(names).encode("cp1252")).names == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sam Lee\nSam Lee", ["Sam Lee", "Sam Lee"]),
        ("Pupil 1\nPupil 2\nPupil 3", ["Pupil 1", "Pupil 2", "Pupil 3"]),
        ("King, Martin, Jr.\nCher", ["Martin King Jr.", "Cher"]),
        ('"Ada\nBo\nCy', ["Ada", "Bo", "Cy"]),
        ("Ada\nLast, Bo\nCy Child", ["Ada", "Bo Last", "Cy Child"]),
        ("Oak Tree School\nAda;Lovelace\nGrace;Hopper", NAMES[:2]),
        ("明", ["明"]),
        ("Cher\nAda;Lovelace\nGrace;Hopper", ["Cher", "Ada Lovelace", "Grace Hopper"]),
    ],
)
def test_awkward_names_are_all_kept(text, names):
    assert guess([text], "").names == names


def test_a_workbook_is_read_from_the_sheet_with_the_list():
    rows = [[None, "Year 7"], [], *([number, *row] for number, row in enumerate(TABLE))]
    assert read(workbook([["Read me first"]], rows)).names == NAMES


def rewritten(book, old, new):
    with zipfile.ZipFile(io.BytesIO(book)) as parts:
        files = {name: parts.read(name) for name in parts.namelist()}
    assert any(old in content for content in files.values())
    return zipped({name: content.replace(old, new) for name, content in files.items()})


def test_excels_escapes_are_undone():
    book = rewritten(workbook([["Ada#Lovelace"], ["Grace Hopper"]]), b"Ada#", b"Ada_x000D_\n")
    assert read(book).names == NAMES[:2]


def test_a_strict_workbook():
    book, old = workbook(TABLE), b"schemas.openxmlformats.org/%s/2006/"
    for part in (b"spreadsheetml", b"officeDocument"):
        book = rewritten(book, old % part, b"purl.oclc.org/ooxml/%s/" % part)
    assert read(book).names == NAMES


def test_a_small_workbook_that_repeats_one_long_string_is_refused():
    with xlsxwriter.Workbook(file := io.BytesIO()) as book:
        sheet = book.add_worksheet()
        for row in range(600):
            sheet.write_row(row, 0, ["long"] * 30)
    bomb = rewritten(file.getvalue(), b">long<", b">%s<" % (b"a" * 100_000))
    assert "time or memory" in refusal(bomb)


def test_limits_and_other_files_are_refused_with_the_reason():
    assert len(read("Ada\n" * 200).names) == 200
    for too_many in ("Ada\n" * 201, "Ada\n" * 200_000, workbook([["Ada"]] * 900)):
        assert "200 pupils" in refusal(too_many)
    assert "1 MB" in refusal("é" * (MAX_BYTES // 2 + 1))
    for nothing in ("", b"", "Name\n", "1,2\n3,4"):
        assert "No names" in refusal(nothing)
    for other in (b"%PDF-1.7 ...", b"\xd0\xcf\x11\xe0" + bytes(500), workbook(TABLE)[:900]):
        assert "CSV or XLSX" in refusal(other)
    assert "CSV or XLSX" in refusal(zipped({"xl/sharedStrings.xml": bytes(20 * MAX_BYTES)}))


def test_scrambled_text_is_read_or_refused():
    rng = Random(1)
    pieces = [*',;\t"\n\n\r :1@', "Ada", "Name", "Surname", "Jr.", "sep=", "\0", "\u2028", "É"]
    for _case in range(1500):
        try:
            assert all(guess(["".join(rng.choices(pieces, k=rng.randrange(14)))], "").names)
        except Malformed:
            continue
