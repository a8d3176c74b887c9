"""Each game is kept once, as its importer's only if they said so, and within a quota."""

import pytest

from games.features.archive import quota
from games.features.archive.models import BatchGame, ImportBatch, ImportedGame
from games.features.archive.services import batches, storing
from games.features.study import insights
from games.models import Match, Seat, User
from games.records import read, unpack
from games.rules import Board
from games.runtime import uploads
from games.runtime.limits import Limit
from games.services import removal
from games.workers import confined
from tests.features.archive.test_imports import EITHER, GAMES, bring, upload, work
from tests.records import samples
from tests.support import play
from tests.support.migrating import migrates, run_migration


@pytest.fixture
def client(as_user, ada):
    return as_user(ada)


def file_of(games, players=("North", "South")):
    return "\n".join(samples.native(game, players) for game in games).encode()


def own_seats(user):
    return sorted(Seat.objects.filter(user=user, match__imported__is_own=True).values_list("name"))


def test_your_own_export_leads_to_the_match_even_under_a_new_name(client, ada, bo):
    code = play.finished(ada, bo)
    text, counted = client.get(f"/m/{code}/export/").text, len(insights.outings(ada.pk))
    User.objects.filter(pk=ada.pk).update(username="Countess")
    page = client.post("/import/", {"text": text, "seat": "1"}, follow=True)
    assert (page.context["match"].code, "You played this game here" in page.text) == (code, True)
    assert (Match.objects.count(), len(insights.outings(ada.pk))) == (1, counted)


def test_so_does_one_that_was_made_before_the_match_ended(client, ada, bo):
    code = play.start(ada, bo)
    play.draw(code, *play.SEAT_0_WINS[:5])
    text = client.get(f"/m/{code}/export/").text
    play.draw(code, *play.SEAT_0_WINS[5:])
    assert bring(client, text).code == code


def test_the_same_lines_by_other_people_or_on_another_day_are_another_game(client, ada, bo):
    code = play.finished(ada, bo)
    text = client.get(f"/m/{code}/export/").text
    others = text.replace("Ada", "Cy").replace('"Bo"', '"Di"')
    earlier = text.replace(read(text).tag("Date"), "2019-03-07")
    assert len({code, bring(client, others).code, bring(client, earlier).code}) == 3


def test_your_own_download_adds_nothing_and_offers_to_remove_nothing(client, ada, bo):
    play.finished(ada, bo), play.finished(bo, ada)
    packed = b"".join(client.get("/accounts/data/matches.zip").streaming_content)
    page = client.get(address := upload(client, packed).url)
    assert (page.context["fates"]["known"], "Remove these games" in page.text) == (2, False)
    assert "none was removed" in client.post(f"{address}undo/", follow=True).text
    assert Match.objects.count() == 2


@migrates
@pytest.mark.slow
def test_copies_that_were_stored_are_kept_but_no_longer_counted(client, ada, bo):
    text = client.get(f"/m/{play.finished(ada, bo)}/export/").text
    counted = len(insights.outings(ada.pk))
    copy = storing.save(ada, storing.draft_of(read(text), 0))
    other = bring(client, samples.native(samples.random_game(Board(2, 2))), seat="1")
    weights = sorted(ImportedGame.objects.values_list("pk", "weight"))
    ImportedGame.objects.update(weight=0)
    assert len(insights.outings(ada.pk)) == 2 * counted + 1
    run_migration("0015_count_imports_once")
    assert len(insights.outings(ada.pk)) == counted + 1
    assert dict(ImportedGame.objects.values_list("match", "is_own")) == {
        copy.pk: False,
        other.pk: True,
    }
    assert sorted(ImportedGame.objects.values_list("pk", "weight")) == weights


def test_a_second_import_does_not_change_which_player_you_are(client, ada):
    upload(client, file_of(GAMES[:2]), own_name="South")
    upload(client, file_of(GAMES[:2]), seat="0")
    bring(client, samples.native(GAMES[0]), own_name="North")
    assert own_seats(ada) == [("South",)] * 2


def test_an_archive_in_which_no_name_is_yours_asks(client, ada):
    file = file_of(GAMES[:2], ("Kim", "Lee")) + file_of(GAMES[2:3], ("Max", "Kim"))
    address = upload(client, file + file_of(GAMES[3:4])).url
    assert client.get(address).context["players"][0] == ("Kim", 3)
    for _press in range(2):
        page = client.post(f"{address}player/", {"name": "Kim"}, follow=True)
    assert own_seats(ada) == [("Kim",)] * 3
    assert page.context["players"] == [("North", 1), ("South", 1)]
    page = client.post(f"{address}player/", {"name": "North", "neither": ""}, follow=True)
    assert ("Which player" in page.text, len(own_seats(ada))) == (False, 3)


def test_a_game_that_was_read_the_other_way_still_goes_with_its_file(client):
    address = upload(client, f"{EITHER}\n3,3\n(1, 1) - (2, 1)".encode()).url
    client.post(f"{Match.objects.earliest('pk').get_absolute_url()}import/reread/")
    assert sorted(Match.objects.values_list("rows", flat=True)) == [2, 3]
    client.post(f"{address}undo/")
    assert not Match.objects.exists()


def test_pasted_games_and_a_file_are_both_imported(client):
    upload(client, file_of(GAMES[:1]), text=samples.native(GAMES[1]))
    assert [match.rounds.get().position for match in Match.objects.order_by("pk")] == GAMES[:2]


def test_names_can_be_corrected_and_the_game_is_still_known(client):
    text = samples.native(GAMES[0], ("Čâŕí", "Bo"))
    match = bring(client, text)
    for name in ("Ivan", "Иван\0 <b>"):
        client.post(f"/m/{match.code}/import/names/", {"name": [name, ""]})
    exported = client.get(f"/m/{match.code}/export/").text
    assert read(exported).players == ("Иван <b>", "Bo")
    assert bring(client, text) == bring(client, exported) == match
    assert client.post(f"/m/{match.code}/import/names/", {"name": "One"}).status_code == 422


def test_the_largest_real_archives_fit_the_quota():
    one = quota.weight_of(read(samples.native(samples.random_game(Board(6, 6)))))
    assert 1000 * one < quota.FOR_A_GUEST
    assert 5000 * one < min(quota.FOR_AN_ACCOUNT, quota.LINES_A_DAY.count)


def test_a_users_quota_stops_a_file_and_removing_makes_room(as_user, monkeypatch):
    client = as_user(play.guest())
    monkeypatch.setattr(quota, "FOR_A_GUEST", 3 * quota.weight_of(read(file_of(GAMES[:1]))))
    address = upload(client, file_of(GAMES)).url
    assert client.get(address).context["fates"] == {
        "waiting": 0,
        "imported": 3,
        "known": 0,
        "failed": 11,
    }
    assert not BatchGame.objects.exclude(text="").exists()
    refused = client.post("/import/", {"text": samples.native(GAMES[5])})
    assert (refused.status_code, "reached their limit" in refused.text) == (409, True)
    client.post(f"{address}undo/")
    assert bring(client, samples.native(GAMES[5]))


def test_new_guests_share_their_addresss_quota(as_user, monkeypatch):
    weight = quota.weight_of(read(file_of(GAMES[:1])))
    monkeypatch.setattr(quota, "LINES_A_DAY", Limit("test", 3 * weight, 60))
    for _guest in range(2):
        page = (client := as_user()).get(upload(client, file_of(GAMES[:2])).url)
    assert (Match.objects.count(), "from your network" in page.text) == (3, True)
    assert upload(as_user(), file_of(GAMES[:1])).status_code == 409
    elsewhere = as_user().post("/import/", {"text": samples.native(GAMES[0])}, REMOTE_ADDR="::2")
    assert elsewhere.status_code == 302


def test_text_that_waits_to_be_read_counts_too(client, monkeypatch):
    monkeypatch.setattr(quota, "QUEUED_CHARACTERS", Limit("test", 100, 60))
    assert upload(client, file_of(GAMES)).status_code == 409
    assert not ImportBatch.objects.exists()


@pytest.mark.parametrize("vanish", [batches.undo, lambda it: removal.delete_user(it.user)])
def test_a_batch_that_vanishes_while_it_is_read_stores_nothing(ada, monkeypatch, caplog, vanish):
    batch, read_apart = (
        batches.begin(ImportBatch(user=ada), unpack(file_of(GAMES)), ""),
        uploads.read,
    )
    monkeypatch.setattr(uploads, "read", lambda *args: (vanish(batch), read_apart(*args))[1])
    work()
    assert (Match.objects.count(), BatchGame.objects.count(), caplog.text) == (0, 0, "")


def test_every_record_is_read_under_the_caps(client, ada, monkeypatch):
    batch = batches.begin(ImportBatch(user=ada), unpack(file_of(GAMES[:2])), "")
    monkeypatch.setattr(confined, "MOST_BYTES", 1)
    work()
    assert client.get(batch.get_absolute_url()).text.count("too much time or memory") == 2
    refused = client.post("/import/", {"text": "a1-b1 <kept>"})
    assert (refused.status_code, "too much time or memory" in refused.text) == (422, True)
    assert "&lt;kept&gt;</textarea>" in refused.text
