"""The teacher's own table, on which they settle what the guess got wrong."""

import html
import json
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.features.classes.models import Classroom
from games.features.classes.queries.members import pupils_of
from tests.features.classes.test_roster import EXPECTED, FOLDER, TABLE, workbook


@pytest.fixture
def send(ada, as_user):
    client = as_user(ada)
    return lambda form, **options: client.post("/classes/new/", {"title": "7B"} | form, **options)


def form_of(page):
    """As a browser would send it."""
    hidden = re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page.text)
    names = re.search(r"<textarea[^>]*>\n(.*?)</textarea>", page.text, re.DOTALL)[1]
    form = {name: html.unescape(value) for name, value in [*hidden, ("names", names)]}
    for name, value in re.findall(r'name="(\w+)" value="([^"]*)" checked', page.text):
        form.setdefault(name, []).append(value)
    return form


def made(send, form):
    assert send(form).status_code == 302
    return [pupil.name for pupil in pupils_of(Classroom.objects.get())]


@pytest.mark.parametrize("name", EXPECTED)
def test_the_api_reads_a_list_rightly_or_says_why_not(ada, api, name):
    text = (FOLDER / name).read_bytes().decode("cp1252" if name == "onde.csv" else "utf-8")
    answer = api(ada, "POST classes", title="7B", roster=text)
    if EXPECTED[name] == "ambiguous":
        assert (answer.status_code, Classroom.objects.count()) == (422, 0)
        assert "not clear whether the column with “" in answer.json()["detail"]
    else:
        assert [pupil["name"] for pupil in answer.json()["pupils"]] == EXPECTED[name]


def test_every_cell_is_shown_and_other_columns_and_rows_can_be_chosen(send):
    text = "Surname,Forename,Known as\nMarsh,Tess,<Miss>\nHolt,Miranda,Mira\nRoux,Leonie,Lea"
    page = send({"roster": text})
    cells = re.findall(r"<td><bdi>(.*?)</bdi>", page.text)
    assert cells == re.split("[,\n]", html.escape(text))
    form = form_of(page) | {"column": ["0.0", "0.2"], "row": ["0.2", "0.3"]}
    ticked = form_of(send(form, headers={"HX-Request": "true"}))
    assert (ticked["names"], Classroom.objects.count()) == ("Mira Holt\nLea Roux", 0)
    assert made(send, form) == ["Mira Holt", "Lea Roux"]


def test_each_cell_can_be_a_pupil(send):
    page = send({"roster": (FOLDER / "two-columns-of-whole-names.txt").read_text()})
    assert "It is not clear" in page.text
    form = form_of(page) | {"column": ["0.0", "0.1"], "apart": "0"}
    assert made(send, form) == ["Mira Holt", "Jonas Weber", "Lea Roux", "Omar Nasser"]


def test_swapping_and_ticking_keep_corrections(send):
    form = form_of(send({"roster": "Marsh;Tess\nde la Rue;Ana\nHolt;Mary Jo\nRoux;Lea\nLi;Bo"}))
    form["names"] = "de la Rue Anna\nHolte Mary Jo\nRoux Lea\nLi Bo\nPark Kim"
    swapped = form_of(send(form | {"swap": ""}))
    assert swapped["names"] == "Anna de la Rue\nMary Jo Holte\nLea Roux\nBo Li\nKim Park"
    assert form_of(send(swapped | {"swap": ""}))["names"] == form["names"]
    swapped["row"].remove("0.3")
    assert made(send, swapped) == ["Anna de la Rue", "Mary Jo Holte", "Bo Li", "Kim Park"]


def test_a_row_that_is_ticked_takes_its_place(send):
    form = form_of(send({"roster": "Ada\nNote: Bo\nCy"}))
    assert made(send, form | {"row": ["0.0", "0.1", "0.2"]}) == ["Ada", "Note: Bo", "Cy"]


def test_another_sheet_can_be_chosen(send):
    file = SimpleUploadedFile("year.xlsx", workbook(TABLE, [TABLE[0], ["Holt", "Mira", "7C"]]))
    form = form_of(send({"file": file}))
    assert form["column"] == ["0.0", "0.1"]
    assert made(send, form | {"column": ["1.0", "1.1"]}) == ["Mira Holt"]


def test_a_file_and_pasted_names_are_both_read(send):
    page = send({"file": SimpleUploadedFile("7b.csv", b"Holt, Mira"), "roster": "Kim Park"})
    assert made(send, form_of(page)) == ["Mira Holt", "Kim Park"]


def test_a_refusal_keeps_the_table_and_the_corrections(send):
    form = form_of(send({"roster": "Ada;Lovelace\nBo;Li"})) | {"names": "Ada King\n" + "x" * 81}
    page = send(form)
    assert (page.status_code, form_of(page)["names"]) == (422, form["names"])
    assert form_of(page)["row"] == form["row"]


@pytest.mark.parametrize("rows", [[], [["a"], []], [["a"]] * 801, [[1]], "a"])
def test_a_damaged_form_is_refused(send, rows):
    tables = json.dumps([{"title": "", "rows": rows}])
    assert send({"names": "Ada", "tables": tables}).status_code == 422
