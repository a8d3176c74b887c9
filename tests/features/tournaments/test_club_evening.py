"""Whole club nights and tournaments against real servers, with the standard limits."""

import csv
import io
import time
from collections import Counter

import pytest

from games.rules import Board, Position
from tests.support.clients import ApiPlayer, connect
from tests.support.play import SEAT_0_WINS
from tests.support.processes import LONG_PATIENCE, PATIENCE, Site, until
from tests.support.visitors import Visitor, listening

pytestmark = pytest.mark.slow

MOVERS = Position.after(Board(2, 2), SEAT_0_WINS).movers


class Evening:
    def __init__(self, site):
        self.host, self.reader = Visitor(site), ApiPlayer(site)
        self.tournament = self.host.submit("/club/new/", title="Year 7").removesuffix("host/")
        self.players, self.matches = {}, {}

    def arrive(self, name, site):
        self.players[name] = Visitor(site)
        self.players[name].submit(f"{self.tournament}join/", name=name)

    def start(self):
        self.host.submit(f"{self.tournament}start/", rows=2, cols=2, turn_seconds=120, minutes=30)

    def poll(self):
        """Every page asks once. Returns the matches in play."""
        codes = {player.ask_for_match(self.tournament) for player in self.players.values()} - {None}
        for code in codes - set(self.matches):
            self.matches[code] = [seat["name"] for seat in self.reader.match(code)["players"]]
        return codes

    def play(self, code, up_to=12):
        first, second = (self.players[name] for name in self.matches[code])
        with first.socket(code) as one, second.socket(code) as other:
            for ply in range(len(self.reader.match(code)["round"]["lines"]), up_to):
                mover = (one, other)[MOVERS[ply]]
                mover.send({"round": 1, "ply": ply, "line": SEAT_0_WINS[ply]})
                mover.expect_line(SEAT_0_WINS[ply])

    def played(self):
        return Counter(name for names in self.matches.values() for name in names)


def test_thirty_players_behind_one_address_play_on_across_a_restart():
    with Site() as site:
        evening = Evening(site)
        for number in range(30):
            evening.arrive("=1+1" if number == 0 else f"Pupil {number}", site)
        evening.start()
        until(lambda: len(evening.poll()) == 15)
        first_matches = list(evening.matches)
        for index, code in enumerate(first_matches):
            evening.play(code, up_to=6 if index % 2 else 12)
        screen = evening.host.http.get(f"{evening.tournament}host/").text
        assert screen.count('class="board ') == 7

        site.restart()
        lines = [len(evening.reader.match(code)["round"]["lines"]) for code in first_matches]
        assert lines == [12, 6] * 7 + [12]
        leaver, _opponent = evening.matches[first_matches[0]]
        evening.players[leaver].submit(f"{evening.tournament}leave/")
        evening.arrive("Late", site)
        evening.arrive("Later", site)  # which makes 31

        def everyone_has_played_twice():
            for code in evening.poll():
                evening.play(code)
            return all(evening.played()[name] >= 2 for name in evening.players if name != leaver)

        until(everyone_has_played_twice, LONG_PATIENCE)
        for code in (begun := evening.poll()):
            evening.play(code, up_to=1)
        evening.host.submit(f"{evening.tournament}end/")
        for code in begun:
            evening.play(code)
        assert evening.poll() == set()

        meetings = Counter(map(frozenset, evening.matches.values()))
        assert (max(meetings.values()), evening.played()[leaver]) == (1, 1)
        file = evening.host.http.get(f"{evening.tournament}results.csv").content.decode("utf-8-sig")
        rows = {row["Player"]: row for row in csv.DictReader(io.StringIO(file))}
        rows["=1+1"] = rows.pop("'=1+1")
        wins = Counter(first for first, _second in evening.matches.values())
        assert {name: (int(row["Won"]), int(row["Played"])) for name, row in rows.items()} == {
            name: (wins[name], evening.played()[name]) for name in evening.players
        }
        assert site.manage("audit").returncode == 0
        assert "Traceback" not in site.log


def test_two_processes_pair_each_player_once_and_share_events(postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database("community"), "REDIS_URL": redis.url}
    with Site(SECRET_KEY="k" * 50, **shared) as one, Site(SECRET_KEY="k" * 50, **shared) as other:
        evening = Evening(one)
        for number in range(10):
            evening.arrive(f"Pupil {number}", (one, other)[number % 2])
        evening.start()
        until(lambda: len(evening.poll()) == 5)
        assert evening.host.http.get(f"{evening.tournament}host/").text.count('class="board ') == 5
        assert evening.played() == dict.fromkeys(evening.players, 1)

        owner, rival = Visitor(one).sign_up("bot"), ApiPlayer(other)
        bot = owner.api()
        with listening(bot) as events:
            assert next(events)["type"] == "ready"
            code = rival.post("challenges", opponent=owner.name)["id"]
            assert next(events)["match"]["id"] == code
            bot.post(f"matches/{code}/join")
            assert next(events)["match"]["status"] == "playing"
            redis.restart()
            rival.draw(code, 7)
            assert next(events)["match"]["round"]["lines"] == [7]
        assert "Traceback" not in one.log + other.log


def test_two_processes_direct_a_swiss_and_push_it_to_a_page(postgres, redis):
    shared = {"DATABASE_URL": postgres.new_database("swiss"), "REDIS_URL": redis.url}
    with Site(SECRET_KEY="k" * 50, **shared) as one, Site(SECRET_KEY="k" * 50, **shared) as other:
        host = ApiPlayer(one)
        plan = {"format": "swiss", "rounds": 3, "pause_seconds": 0, "turn_seconds": 120}
        code = host.post("tournaments", **plan)["id"]
        players = {f"Player {n}": ApiPlayer((one, other)[n % 2]) for n in range(9)}
        for name, player in players.items():
            player.post(f"tournaments/{code}/join", name=name)

        def play_on():
            state = host.http.get(f"tournaments/{code}").json()
            for pairing in state["pairings"]:
                if pairing["match"] and not pairing["winner"]:
                    for line, name in enumerate(pairing["players"]):
                        players[name].draw(pairing["match"], line)
                    loser = players[max(pairing["players"])]
                    loser.post(f"matches/{pairing['match']}/resign", scope="match")
            return state["status"] == "finished" and state

        with connect(f"ws://127.0.0.1:{other.port}/ws/t/{code}/", max_queue=None) as page:
            host.post(f"tournaments/{code}/start")
            final = until(play_on, LONG_PATIENCE)
            until(lambda: 'class="podium"' in page.recv(PATIENCE))
        seated = [(it["round"], name) for it in final["pairings"] for name in it["players"]]
        assert sorted(seated) == [(round_, name) for round_ in (1, 2, 3) for name in players]
        assert final["entrants"][0] == {"name": "Player 0", "rank": 1, "score": 3}
        assert "Traceback" not in one.log + other.log


def test_a_program_is_in_line_only_while_it_goes_on_looking(site):
    evening, player = Evening(site), ApiPlayer(site)
    evening.start()
    code = evening.tournament.split("/")[2]
    player.post(f"tournaments/{code}/join", name="Kim")
    address, token = f"ws://127.0.0.1:{site.port}/ws/t/{code}/", f"Bearer {player.token}"

    def is_away_after(frame):
        page.send(frame)
        time.sleep(1)  # within the limit on rate
        return "away" in evening.host.http.get(f"{evening.tournament}host/").text

    with connect(address, additional_headers={"Authorization": token}) as page:
        until(lambda: not is_away_after('{"looking": true}'))
        until(lambda: is_away_after('{"ping": 1}'))
