from dataclasses import replace
from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.coach import diagrams
from games.features.archive.models import BatchGame, ImportBatch
from games.features.archive.services import batches, storing
from games.models import Ending, Match, Seat
from games.queries.state import load
from games.records import Departure, Record, RoundRecord, read, write
from games.rules import Board
from games.services import endings, new_matches
from tests.records import samples
from tests.support import play

GAMES = [samples.random_game(Board(2, 3), seed) for seed in range(14)]
EITHER = "3,3\n(1, 1) - (1, 2)"


@pytest.fixture
def client(client, ada):
    client.force_login(ada)
    return client


def bring(client, text, **answers):
    return Match.objects.get(
        code=client.post("/import/", {"text": text} | answers).url.split("/")[2]
    )


def upload(client, data, **answers):
    return client.post("/import/", {"file": SimpleUploadedFile("games", data)} | answers)


def work():
    while batches.import_next():
        pass


def test_a_file_of_games_shows_progress_and_lists_each_failure(client):
    texts = [*map(samples.native, GAMES), '[Size "2"] a1-b1 <i>\n', samples.native(GAMES[0])]
    address = upload(client, "\n".join(texts).encode()).url
    assert "Read 10 of 16 games" in client.get(address).text
    work()
    page = client.get(address)
    assert page.context["fates"] == {"waiting": 0, "imported": 14, "known": 1, "failed": 1}
    assert "Game 15" in page.text
    assert "Move 2: cannot read “&lt;i&gt;”" in page.text
    stored = [match.rounds.get().position for match in Match.objects.order_by("pk")]
    assert stored == GAMES
    assert set(BatchGame.objects.values_list("text", flat=True)) == {""}


def test_a_file_can_be_stopped_and_its_own_games_removed(client):
    earlier = bring(client, samples.native(GAMES[0]))
    address = upload(client, "\n".join(map(samples.native, GAMES)).encode()).url
    for _ in range(2):
        assert client.post(f"{address}undo/").status_code == 302
    work()
    assert (list(Match.objects.all()), ImportBatch.objects.count()) == ([earlier], 0)


def test_a_game_that_breaks_the_importer_does_not_stop_the_others(client, monkeypatch, caplog):
    saves = iter([None, storing.save])
    monkeypatch.setattr(storing, "save", lambda *args: next(saves)(*args))
    address = upload(client, "\n".join(map(samples.native, GAMES[:2])).encode()).url
    assert client.get(address).context["fates"] == {
        "waiting": 0,
        "imported": 1,
        "known": 0,
        "failed": 1,
    }
    assert "Importing game 1" in caplog.text


def test_the_sites_own_download_comes_back_whole_and_only_once(client, ada, bo):
    play.finished(ada, bo), play.finished(bo, ada)
    packed = b"".join(client.get("/accounts/data/matches.zip").streaming_content)
    client.force_login(cy := play.account("Cy"))
    for _ in range(2):
        upload(client, packed, own_name="Ada")
    own = Seat.objects.filter(user=cy, match__imported__is_own=True)
    assert sorted(own.values_list("number", "name")) == [(0, "Ada"), (1, "Ada")]


def test_an_archive_that_unpacks_past_the_limit_is_refused_at_once(client):
    response = upload(client, samples.zipped({"a": bytes(20_000_000)}))
    assert (response.status_code, "more than 10 MB" in response.text) == (422, True)
    assert not ImportBatch.objects.exists()


def test_a_game_is_known_again_in_any_format_unless_it_is_another(client, bo):
    first = bring(client, samples.dabble(samples.GAME))
    assert bring(client, client.get(f"/m/{first.code}/export/").text) == first
    assert bring(client, samples.forum(samples.GAME)) == first
    named = samples.native(diagrams.GREEDY)
    assert bring(client, named) != bring(client, named.replace("North", "West"))
    client.force_login(bo)
    assert bring(client, samples.dabble(samples.GAME)) != first


@pytest.mark.parametrize("written", ["2019-03-07", "2019.03.07", "2019/3/7 10:00"])
def test_its_date_and_event_are_kept(client, written):
    tags = {"Event": "<Cup>", "Date": written}
    match = bring(client, write(Record(Board(2, 2), rounds=(RoundRecord((0,)),), tags=tags)))
    assert match.created_at.date() == date(2019, 3, 7)
    assert read(client.get(f"/m/{match.code}/export/").content).tags == tags
    assert "&lt;Cup&gt;" in client.get(f"/m/{match.code}/review/").text


@pytest.mark.parametrize("written", ["????.??.??", "2019-13-45", "0001-01-01", "9999-01-01"])
def test_an_odd_date_is_kept_as_text_and_breaks_nothing(client, written):
    match = bring(client, f'[Size "2"][Date "{written}"] a1-b1')
    assert read(client.get(f"/m/{match.code}/export/").content).tags == {"Date": written}
    assert b"".join(client.get("/accounts/data/matches.zip").streaming_content)


@pytest.mark.parametrize(
    ("answers", "seat", "is_own"),
    [
        ({}, 0, False),
        ({"own_name": " SOUTH"}, 1, True),
        ({"seat": "0"}, 0, True),
        ({"seat": "neither", "own_name": "South"}, 0, False),
    ],
)
def test_which_player_the_importer_is(client, ada, answers, seat, is_own):
    match = bring(client, samples.native(GAMES[0]), **answers)
    assert (match.seats.get(user=ada).number, match.imported.is_own) == (seat, is_own)


def test_the_answer_can_be_changed_and_the_game_removed(client, ada):
    address = bring(client, samples.native(GAMES[0])).get_absolute_url()
    client.post(f"{address}import/player/", {"seat": "1"})
    assert client.get(f"{address}review/").context["own_seat"] == 1
    assert client.post(f"{address}import/player/", {"seat": "7"}).status_code == 422
    client.post(f"{address}import/player/", {"seat": "neither"})
    assert client.get(f"{address}review/").context["own_seat"] is None
    for _ in range(2):
        assert client.post(f"{address}import/remove/").url == "/history/"
    assert not Match.objects.exists()


def test_a_match_that_was_played_here_cannot_be_removed(client, ada, bo):
    assert client.post(f"/m/{play.finished(ada, bo)}/import/remove/").status_code == 403


def test_a_file_with_two_readings_offers_the_other(client):
    page = client.post("/import/", {"text": EITHER}, follow=True)
    assert "read as Dabble’s" in page.text
    assert "Read it as KSquares’ instead" in page.text
    client.post(f"{Match.objects.get().get_absolute_url()}import/reread/")
    assert bring(client, EITHER, ksquares="on") == Match.objects.get(rows=3)
    assert Match.objects.count() == 1


def test_a_leaders_resignation_between_rounds_survives_export_and_import(client, ada, bo):
    code = play.start(ada, bo)
    play.draw(code, *play.SEAT_0_WINS)
    endings.resign_match(code, ada.pk)
    text = client.get(f"/m/{code}/export/").text
    assert '[Doublecross "1"]' in text
    client.force_login(play.account("Cy"))
    match = bring(client, text)
    assert (match.winner, match.ending) == (1, Ending.RESIGNED)
    again = read(client.get(f"/m/{match.code}/export/").content)
    assert again == read(text) == replace(again, departures={0: Departure.RESIGNED})


def round_trip(client, code):
    """The match as somebody else imports it, which must export as the same record."""
    text = client.get(f"/m/{code}/export/").text
    client.force_login(play.account("Cy"))
    response = client.post("/import/", {"text": text}, follow=True)
    match = response.context["match"]
    assert client.get(f"/m/{match.code}/export/").text == text
    assert client.get(match.get_absolute_url()).status_code == 200
    return match, text


def test_a_quick_start_under_a_game_clock_comes_back(client, ada, bo):
    code = play.start(ada, bo, rows=3, cols=3, start="quick", clock_seconds=600, clock_increment=2)
    played = play.draw(code, *load(code).round.position.undrawn).round
    match, text = round_trip(client, code)
    stored = match.rounds.get()
    assert text.startswith('[Doublecross "2"]')
    assert (stored.position, stored.banks) == (played.position, played.banks)
    assert (match.clock_seconds, match.clock_increment) == (600, 2)


def test_four_players_come_back_with_those_who_left(client, ada):
    code = new_matches.play_local(ada, play.small(seat_count=4)).match.code
    play.draw(code, 0, 1, 2)
    endings.resign_match(code, ada.pk, seat=1)
    play.draw(code, 3, 4)
    for seat in (3, 0):
        played = endings.resign_match(code, ada.pk, seat=seat)
    match, text = round_trip(client, code)
    assert (match.winner, match.rounds.get().position) == (2, played.round.position)
    assert "between two players" in client.get(f"/m/{match.code}/review/").text
    assert "between two players" in client.post("/import/", {"text": text, "analyse": ""}).text


def test_a_match_lost_on_timeouts_does_not_come_back_as_resigned(client, ada, bo):
    code = play.start(ada, bo)
    play.draw(code, 0, 1)
    Seat.objects.filter(user=bo).update(timeouts=3)
    endings.claim(code, ada.pk)
    match, _text = round_trip(client, code)
    assert (match.ending, match.rounds.get().ending) == (Ending.CLAIMED, Ending.CLAIMED)
