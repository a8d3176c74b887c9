"""Real sockets to a running site."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from games.rules import Board, Position
from games.runtime import limits
from games.services.outages import STALL
from tests.support.clients import ApiPlayer, MatchSocket, connect, pair
from tests.support.processes import Site, until

pytestmark = pytest.mark.slow


def move(ply, line):
    return {"round": 1, "ply": ply, "line": line}


def test_a_line_reaches_players_and_spectators_as_one_small_fragment(site):
    code, host, guest = pair(site)
    with host.socket(code) as own, guest.socket(code) as other, MatchSocket(site, code) as watcher:
        own.send({"round": "1", "ply": "0", "line": "17", "HEADERS": {"HX-Request": "true"}})
        (fragment,) = {socket.expect_line(17) for socket in (own, other, watcher)}
        assert len(fragment.encode()) <= 600
        assert host.match(code)["round"]["lines"] == [17]


def test_bad_frames_get_a_reason_and_leave_the_board_and_the_socket_alone(site):
    code, host, _ = pair(site)
    frames = [move(0, line) for line in (-1, 84, 7.5, True, None, "", "7.5", "٧", [7], 10**30)]
    frames += [
        "not json",
        "",
        "[]",
        "7",
        "{}",
        "[" * 1000,
        " " * 2000,
        b"\xff",
        {"say": []},
        {"say": "x"},
    ]
    with host.socket(code) as socket:
        for frame in frames:
            socket.send(frame)
            assert socket.refusal() in ("malformed", "off_board"), frame
        socket.send(move(0, 7))
        socket.expect_line(7)
    assert host.match(code)["round"]["lines"] == [7]


def test_a_repeated_move_lands_once_and_brings_the_whole_board(site):
    code, host, _ = pair(site)
    with host.socket(code) as socket:
        socket.send(move(0, 3))
        socket.send(move(0, 3))
        assert socket.refusal() == "stale_ply"
        assert socket.expect('id="table"').count("data-drawn") == 1


def test_the_largest_board_arrives_whole(site):
    code, host, _ = pair(site, rows=12, cols=12)
    with host.socket(code) as socket:
        assert socket.table.count("data-line=") == 312


def test_a_spectator_who_stops_reading_holds_nobody_up_and_is_dropped(site):
    code, host, guest = pair(site, rows=12, cols=12, turn_seconds=None)
    address = f"ws://127.0.0.1:{site.port}/ws/m/{code}/"

    def ask_and_never_read(stuck, player):
        for ply in range(156):
            for _ in range(3):
                stuck.send('{"sync": 1}')
                time.sleep(1 / limits.FRAMES_PER_SECOND)  # within the limit on rate
            (host, guest)[ply % 2].draw(code, ply)
            player.expect_line(ply)

    deaf = connect(address, max_queue=1, ping_interval=None, close_timeout=0)
    with deaf as stuck, guest.socket(code) as player, pytest.raises(ConnectionClosed):
        ask_and_never_read(stuck, player)


def test_watchers_who_leave_during_a_line_do_not_keep_it_from_the_rest(site):
    code, host, guest = pair(site)
    with host.socket(code) as first, guest.socket(code) as second, ThreadPoolExecutor(8) as threads:
        for ply in range(12):
            leavers = [MatchSocket(site, code) for _ in range(8)]
            (first, second)[ply % 2].send(move(ply, ply))
            list(threads.map(MatchSocket.__exit__, leavers))
            assert first.expect_line(ply) == second.expect_line(ply)


def test_each_player_sees_whether_the_other_is_connected(site):
    code, host, guest = pair(site)
    with host.socket(code) as socket:
        assert 'data-here="0"' in socket.table
        with guest.socket(code):
            socket.expect('data-here="01"')
        socket.expect('data-here="0"')


def test_the_clock_draws_with_every_browser_closed(site):
    code, host, _ = pair(site, turn_seconds=1)
    assert until(lambda: host.match(code)["round"]["automatic"])[0] == 0


def test_a_waiter_who_closed_the_tab_is_not_paired(site):
    options = {"mode": "quick", "rows": 11}  # a queue that no other test uses
    gone = ApiPlayer(site)
    code = gone.create(**options)
    with gone.socket(code):
        pass
    # A second socket's table is a round trip behind the first one's closing.
    with MatchSocket(site, code) as watcher:
        watcher.send({"sync": 1})
        watcher.expect('data-here=""')
    other = ApiPlayer(site).create(**options)
    assert other != code
    with gone.socket(code) as back:
        assert other in back.table or back.expect(f'data-moved-to="/m/{other}/"')


def test_phrases_reach_the_opponent_and_are_limited(site):
    code, host, guest = pair(site)
    with host.socket(code) as own, guest.socket(code) as other:
        own.send({"say": "luck"})
        assert "Good luck!" in other.expect('id="phrase"')
        for _ in range(limits.PHRASES.count * int(site.environment["DOUBLECROSS_LIMIT_FACTOR"])):
            own.send({"say": "luck"})
        assert own.refusal() == "too_fast"


@pytest.mark.parametrize("listed", [False, True])
def test_a_watcher_reacts_only_in_a_private_match(site, listed):
    code, host, _guest = pair(site, listed=listed)
    with host.socket(code) as own, MatchSocket(site, code) as watcher:
        assert ("data-say" in watcher.table) != listed
        watcher.send({"say": "laugh"})
        if listed:
            assert watcher.refusal() == "not_your_seat"
        else:
            assert 'data-name="A watcher">Ha!' in own.expect('id="phrase"')


@pytest.mark.parametrize(
    "origin", ["http://other.example", "null", "http://127.0.0.1:1", "http://["]
)
def test_a_socket_from_another_origin_is_refused(site, origin):
    code, *_ = pair(site)
    with pytest.raises(InvalidStatus):
        MatchSocket(site, code, {"Origin": origin})
    with MatchSocket(site, code, {"Origin": site.url}) as socket:
        assert "You are watching" in socket.table


def test_an_unknown_match_has_no_socket(site):
    with pytest.raises(InvalidStatus):
        MatchSocket(site, "abcdefgh")


@pytest.mark.parametrize("frames", [["x" * 20_000], ['{"ping": 1}'] * 2000], ids=["size", "rate"])
def test_a_socket_past_a_hard_limit_is_closed_and_play_goes_on(site, frames):
    code, host, _ = pair(site)

    def flood(socket):
        for frame in frames:
            socket.send(frame)
        socket.expect("never sent")

    with MatchSocket(site, code) as socket, pytest.raises(ConnectionClosed):
        flood(socket)
    assert host.draw(code, 0)["round"]["lines"] == [0]


def test_the_countdown_is_sent_as_time_left(site):
    code, host, _ = pair(site, turn_seconds=120)
    with host.socket(code) as socket:
        assert 0 < int(re.search(r'data-left="(\d+)"', socket.table)[1]) <= 120_000


def test_time_lost_to_a_stall_comes_back_as_a_small_fragment():
    with Site() as site:
        code, host, _ = pair(site, turn_seconds=60)
        with host.socket(code) as live:
            before = host.match(code)["round"]["deadline"]
            server = psutil.Process(site.process.pid)
            server.suspend()
            time.sleep(STALL.total_seconds() + 0.5)
            server.resume()
            assert live.expect("data-left").count(" id=") == 1
            assert host.match(code)["round"]["deadline"] > before


def test_moves_sent_together_in_many_matches_all_land(site):
    matches = [pair(site) for _ in range(12)]
    with ExitStack() as stack:
        sockets = [stack.enter_context(host.socket(code)) for code, host, _ in matches]
        for line, live in enumerate(sockets):
            live.send(move(line % 2, line))
        for line in range(0, 12, 2):
            sockets[line].expect_line(line)
            assert sockets[line + 1].refusal() == "stale_ply"
    stored = [host.match(code)["round"]["lines"] for code, host, _ in matches]
    assert stored == [[] if line % 2 else [line] for line in range(12)]


def test_an_address_has_one_allowance_and_using_it_up_stops_nobodys_play():
    factor, script = 0.05, Position.after(Board(6, 6), range(80))
    affordable = int(limits.ADDRESS_FRAME_BURST * factor)
    assert affordable < script.ply < 3 * affordable < limits.FRAME_BURST
    with Site(DOUBLECROSS_LIMIT_FACTOR=str(factor)) as site, ExitStack() as stack:
        code, host, guest = pair(site)
        sockets = [stack.enter_context(player.socket(code)) for player in (host, guest)]
        flooder = stack.enter_context(MatchSocket(site, code))
        with suppress(ConnectionClosed):
            for _ in range(3 * affordable):
                flooder.send({"sync": 1})
        assert flooder.refusal() == "too_fast"
        sockets[0].send({"ping": 1})
        for ply, mover in enumerate(script.movers):
            sockets[mover].send(move(ply, ply))
            sockets[mover].expect_line(ply)
