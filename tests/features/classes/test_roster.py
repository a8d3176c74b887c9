import io
import zipfile
from random import Random

import openpyxl
import pytest

from games.features.classes.roster import MAX_BYTES, read
from games.runtime.refusals import Malformed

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
        "Oak Tree School\nAda;Lovelace\nGrace;Hopper\nÉmile;du Châtelet",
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
    assert read(text).names == NAMES


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_any_separator_and_encoding(separator, encoding):
    text = "\r\n".join(map(separator.join, [["Register of 7B", "", ""], [], *TABLE]))
    reading = read(text.encode(encoding))
    assert (reading.names, reading.skipped[0]) == (NAMES, "Register of 7B")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", ["Chloé Dubois", "Björn Åkesson", "Siobhán O’Brien", "François Nuñez"]),
        ("cp1250", ["Łukasz Żółć", "Małgorzata Wiśniewska"]),
        ("cp1251", ["Иван Петров", "Мария Смирнова"]),
        ("cp1254", ["Ayşe Yılmaz", "Çağla Öztürk"]),
        ("cp1256", ["مريم أحمد", "علي حسن"]),
        ("cp932", ["山田太郎", "佐藤花子"]),
    ],
)
def test_older_code_pages(encoding, names):
    assert read("\n".join(names).encode(encoding)).names == names


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Sam Lee\nSam Lee", ["Sam Lee", "Sam Lee"]),
        ("Pupil 1\nPupil 2\nPupil 3", ["Pupil 1", "Pupil 2", "Pupil 3"]),
        ("King, Martin, Jr.\nCher", ["Martin King Jr.", "Cher"]),
        ('"Ada\nBo\nCy', ["Ada", "Bo", "Cy"]),
        ("Ada\nLast, Bo\nCy Child", ["Ada", "Bo Last", "Cy Child"]),
        ("明", ["明"]),
        ("Cher\nAda;Lovelace\nGrace;Hopper", ["Cher", "Ada Lovelace", "Grace Hopper"]),
    ],
)
def test_awkward_names_are_all_kept(text, names):
    assert read(text).names == names


def test_a_workbook_is_read_from_the_sheet_with_the_list():
    rows = [[None, "Year 7"], [], *([number, *row] for number, row in enumerate(TABLE))]
    assert read(workbook([["Read me first"]], rows)).names == NAMES


def test_columns_with_no_header_can_be_swapped():
    assert read("Lovelace\tAda\nHopper\tGrace").swapped == NAMES[:2]


def test_limits_and_other_files_are_refused_with_the_reason():
    assert len(read("Ada\n" * 200).names) == 200
    for too_many in ("Ada\n" * 201, "Ada\n" * 200_000, workbook([["Ada"]] * 700)):
        assert "200 pupils" in refusal(too_many)
    assert "1 MB" in refusal("é" * (MAX_BYTES // 2 + 1))
    for nothing in ("", b"", "Name\n", "1,2\n3,4"):
        assert "No names" in refusal(nothing)
    for other in (b"%PDF-1.7 ...", b"\xd0\xcf\x11\xe0" + bytes(500), workbook(TABLE)[:900]):
        assert "CSV or XLSX" in refusal(other)
    with zipfile.ZipFile(bomb := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(20 * MAX_BYTES))
    assert "too long" in refusal(bomb.getvalue())


def test_scrambled_text_is_read_or_refused():
    rng = Random(1)
    pieces = [*',;\t"\n\n\r :1@', "Ada", "Name", "Surname", "Jr.", "sep=", "\0", "\u2028", "É"]
    for _case in range(1500):
        try:
            assert all(read("".join(rng.choices(pieces, k=rng.randrange(14)))).names)
        except Malformed:
            continue
