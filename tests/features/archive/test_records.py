from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.coach import diagrams
from games.features.study.views.positions import analysis_url
from games.models import Match, Standing
from games.records import Record, RoundRecord, read, write
from games.rules import Board, Start
from games.services import endings
from tests.coach.games import played
from tests.records import samples
from tests.support import play

WON, LOST, TIED = (RoundRecord(tuple(it)) for it in (play.SEAT_0_WINS, play.SEAT_1_WINS, play.TIE))


def through_the_site(client, **form):
    """The record as exported again after its import."""
    review = client.post("/import/", form).url
    assert client.get(review).status_code == 200
    return replace(read(client.get(f"/m/{review.split('/')[2]}/export/").content), tags={})


def test_a_match_is_exported_with_every_round(client, ada, bo):
    code = play.start(ada, bo, alternate=True)
    play.play_rounds(code, play.TIE, [0, 1, 2])
    endings.resign_round(code, ada.pk)
    response = client.get(f"/m/{code}/export/")
    assert response["Content-Disposition"] == f'attachment; filename="doublecross-{code}.txt"'
    record = read(response.content)
    assert record.players == ("Ada", "Bo")
    assert record.rounds == (TIED, RoundRecord((0, 1, 2), first=1, resigned=0))


@pytest.mark.parametrize("spell", samples.FORMATS)
def test_each_format_is_imported_from_a_file(client, spell):
    file = SimpleUploadedFile("game.bin", spell(samples.GAME).encode("utf-16"))
    assert through_the_site(client, file=file).rounds == (RoundRecord(samples.GAME.lines),)
    assert not Standing.objects.exists()
    assert not Match.objects.get().listed


@pytest.mark.parametrize(
    ("rounds", "winner"),
    [
        ((WON,) * 7, 0),
        ((LOST, TIED, replace(WON, first=1, automatic=frozenset({0, 11}))), 1),
        ((WON, WON, LOST), None),
        ((TIED,), None),
        ((RoundRecord((0, 1)), RoundRecord((3,), resigned=0), RoundRecord(first=1)), None),
    ],
)
def test_a_match_survives_import_and_export(client, rounds, winner):
    record = Record(Board(2, 2), players=("<b>&\"'", "红方"), rounds=rounds)
    assert through_the_site(client, text=write(record)) == record
    assert Match.objects.get().winner == winner
    assert client.get("/history/").status_code == 200
    assert client.get(Match.objects.get().get_absolute_url()).status_code == 200


@pytest.mark.parametrize("start", [Start.SWEDISH, Start.ICELANDIC])
def test_a_start_survives_import_and_export(client, start):
    text = samples.native(played((3, 4), 1, start))
    assert through_the_site(client, text=text) == read(text)


def test_a_pasted_game_opens_on_the_analysis_board_and_is_not_stored(client):
    form = {"text": samples.native(diagrams.GREEDY), "analyse": ""}
    assert client.post("/import/", form).url == analysis_url(diagrams.GREEDY)
    assert not Match.objects.exists()


def test_an_unfinished_game_is_asked_for_its_size(client):
    assert "size" in client.post("/import/", {"text": "P1(h,0,0)"}).context["form"].errors
    assert through_the_site(client, text="P1(h,0,0)", size="3x4").board == Board(3, 4)


def test_a_stated_score_that_differs_is_pointed_out(client):
    text = samples.championship(samples.GAME, RScore=99)
    assert "The record states 99–" in client.post("/import/", {"text": text}, follow=True).text


LARGEST = samples.random_game(Board(12, 12))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "This is empty"),
        ("<i>hello</i>", "not a game record"),
        ('[Size "2"] a1-b1 a1-c1', "Move 2, a1-c1, is illegal"),
        ('[Size "2"]', "no lines"),
        ('[Size "1x2"] a1-b1', "2 to 12 boxes"),
        ("[" * 100, "nested"),
        ("x" * 1_000_001, "larger than 1 MB"),
        (write(Record(LARGEST.board, rounds=(RoundRecord(LARGEST.lines),) * 10)), "at most 3000"),
    ],
    ids=range(8),
)
def test_a_refusal_says_why_and_keeps_what_was_typed(client, text, complaint):
    response = client.post("/import/", {"text": text})
    assert (response.status_code, response.context["form"]["text"].value()) == (422, text)
    assert complaint in response.text
    assert "<i>" not in response.text
    assert not Match.objects.exists()
