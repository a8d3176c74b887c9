"""Every route, tried by everyone. A new route fails here until it has a row."""

import json
from dataclasses import dataclass, field, replace

import pytest
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from games.coach.lessons import LESSONS
from games.features.archive.services import imports
from games.features.tournaments.models import Entrant, Tournament
from games.features.tournaments.services import entrants, hosting
from games.models import Block, Match, Seat, Token, User
from games.records import read
from games.services import new_matches, rooms, tokens
from tests.features.tournaments.steps import club_night
from tests.guards import test_class_access
from tests.support import play

pytestmark = pytest.mark.django_db

# The owner plays in every match below and hosts the club night. The stranger has an account and
# the spectator is a guest. The signed-out player sends the owner's dead cookie or revoked token.
ROLES = ("owner", "opponent", "stranger", "spectator", "signed out")
ANYONE = (200,) * 5
SENT_ON = (302,) * 5
PLAYERS = (302, 302, 403, 403, 403)
OWNER = (302, 403, 403, 403, 403)
ACCOUNTS = (200, 200, 200, 302, 302)
TOKENS = (200, 200, 200, 200, 401)
SEATED = (200, 200, 403, 403, 401)
NO_ENGINE = (503,) * 5  # allowed, but no pool runs in this process


@dataclass
class Route:
    name: str
    method: str
    expected: tuple[int, ...]
    at: tuple[str, ...] = ()
    data: dict = field(default_factory=dict)
    # Routes by which an outsider may rightly change something.
    open_to_all: bool = False


def get(name, expected=ANYONE, /, *at, **data):
    return Route(name, "GET", expected, at, data)


def post(name, expected, /, *at, **data):
    return Route(name, "POST", expected, at, data)


def open_post(name, expected, /, *at, **data):
    return Route(name, "POST", expected, at, data, open_to_all=True)


def hosted(tournament, entrant):
    """The routes of a tournament, in whichever format."""
    host, no_match = (200, 403, 403, 403, 403), (404, 403, 403, 403, 403)
    return [
        get("tournament", ANYONE, tournament),
        get("tournament-chart", SENT_ON, tournament),
        *(get(f"tournament-{name}", host, tournament) for name in ("host", "results", "xlsx")),
        *(post(f"tournament-{name}", OWNER, tournament) for name in ("start", "next", "end")),
        *(post(f"tournament-{it}", OWNER, tournament, entrant) for it in ("remove", "bring-back")),
        post("tournament-rename", OWNER, tournament, entrant, name="Other"),
        post("tournament-settle", no_match, tournament, match="22222222", winner="0"),
        post("tournament-leave", SENT_ON, tournament),
        open_post("tournament-join", SENT_ON, tournament, name="Kim"),
    ]


PUBLIC_PAGES = [
    "home",
    "healthz",
    "history",
    "leaderboard",
    "ratings",
    "lobby",
    "invitations",
    "club",
    "groups",
    "enter-code",
    "seekers",
    "last-played",
    "featured",
    "rules",
    "tournament-create",
    "blocks",
    "own-data",
    "api-docs",
    "manifest",
    "learn",
    "puzzle-themes",
    "analysis",
    "import",
    "insights",
    "login",
    "reset",
    "script-strings",
]
POSITION = {"rows": 2, "cols": 2}

TABLE = [
    *map(get, PUBLIC_PAGES),
    *(get(name, ANYONE, "live") for name in ("match", "replay", "preview", "export")),
    *(get(name, ANYONE, "over") for name in ("review", "review-progress")),
    *(get(name, SENT_ON) for name in ("puzzles", "daily-puzzle", "next-puzzle", "own-puzzles")),
    *(get(name, ACCOUNTS) for name in ("settings", "rename", "password", "tokens")),
    get("up", (204,) * 5),
    get("enter-code", (404,) * 5, code="nothing"),
    get("find-player", SENT_ON, name="Ada"),
    get("profile", ANYONE, "name"),
    get("signup", (302, 302, 302, 200, 200)),
    get("guest-name", (302, 302, 302, 200, 200)),
    get("reset-choose", ANYONE, "name", "name"),
    get("download", (200, 200, 200, 200, 302)),
    get("lesson", ANYONE, "lesson"),
    get("puzzle", ANYONE, "one"),
    get("own-puzzle", (404,) * 5, "over"),
    *hosted("night", "night_entrant"),
    *hosted("cup", "cup_entrant"),
    get("club-return", (404, 404, 403, 403, 403), "live"),
    get("admin:index", SENT_ON),
    get("privacy"),
    get("ladder"),
    get("api:levels", TOKENS),
    open_post("ladder-play", SENT_ON, "level"),
    post("next-opponent", (409, 409, 403, 403, 403), "over"),
    post("lesson-after-loss", (409, 409, 403, 403, 403), "over"),
    post("renamed", SENT_ON),
    get("staff", SENT_ON),
    post("staff-act", SENT_ON, "blocked", action="ban"),
    open_post("report-account", (404, 302, 302, 302, 302), "name", reason="name"),
    open_post("report-opponent", SENT_ON, "over", reason="name", player=0),
    post("language", SENT_ON, language="en"),
    get("metrics", (404,) * 5),
    post("logout", SENT_ON),
    post("next-round", PLAYERS, "between"),
    post("resign-round", PLAYERS, "live"),
    post("resign-match", PLAYERS, "live"),
    post("claim", (302, 409, 403, 403, 403), "claimable"),
    post("rematch", PLAYERS, "over"),
    post("again", PLAYERS, "over"),
    post("answer", PLAYERS, "live", ply=2, allow=1),
    post("take-back", PLAYERS, "live"),
    post("options-summary", ANYONE, mode="computer"),
    post("appear-online", SENT_ON),
    post("cancel", OWNER, "waiting"),
    post("name-host", OWNER, "waiting", name="Kim"),
    get("company", (200, 403, 403, 403, 403), "waiting"),
    post("handover-link", (403,) * 5, "live"),  # for guests, and these players have accounts
    get("handover", (404,) * 5, "name"),
    open_post("first-line", SENT_ON, line=0),
    *map(get, ("notifications", "push-state", "waiting", "service-worker", "offline")),
    get("next-waiting", SENT_ON),
    post("subscribe", (422,) * 5),
    post("unsubscribe", (204,) * 5),
    post("decline", PLAYERS, "challenge"),
    post("join", (302,) * 5, "live"),
    post("block-opponent", PLAYERS, "live"),
    post("take-back", OWNER, "computer"),
    post("hint", (200, 403, 403, 403, 403), "computer"),
    post("unblock", SENT_ON, "blocked"),
    post("revoke-token", SENT_ON, "token"),
    post("who-may-challenge", SENT_ON),
    post("computers", OWNER, "table"),
    get("typed-match", SENT_ON, "capitals"),
    post("become-bot", SENT_ON),
    post("delete-account", (422, 422, 422, 422, 302)),
    post("begin-review", (204,) * 5, "over"),
    post("insights", SENT_ON),
    get("import-batch", (200, 404, 404, 404, 404), "batch"),
    post("undo-import-batch", SENT_ON, "batch"),
    post("import-batch-player", (302, 404, 404, 404, 404), "batch"),
    post("import-names", OWNER, "imported", name=["Kim", "Lee"]),
    post("import-player", OWNER, "imported", seat="1"),
    post("reread-import", OWNER, "imported"),
    post("remove-import", OWNER, "imported"),
    post("search-own-rounds", SENT_ON),
    post("analysis-shapes", ANYONE, **POSITION),
    post("think-longer", ANYONE, begin="", **POSITION),
    post("analysis-values", NO_ENGINE, **POSITION),
    post("try-lesson", NO_ENGINE, "lesson"),
    post("try-puzzle", NO_ENGINE, "one"),
    post("try-own-puzzle", (404,) * 5, "over"),
    open_post("play", SENT_ON, mode="local"),
    open_post("play-on", SENT_ON, **POSITION),
    open_post("open-public-room", SENT_ON),
    open_post("club-create", SENT_ON),
    open_post("tournament-create", SENT_ON),
    open_post("challenge", (422, 302, 302, 302, 302), "name"),
    open_post("block", (422, 302, 302, 302, 302), "name"),
    get("api:openapi-json"),
    get("api:api-root", (404,) * 5),
    *(
        get(f"api:{name}", TOKENS)
        for name in (
            "leaderboard",
            "rating_table",
            "read_account",
            "waiting_challenges",
            "read_history",
            "export",
            "event_stream",
        )
    ),
    get("api:read_match", TOKENS, "live"),
    get("api:read_record", TOKENS, "live"),
    post("api:join", (200, 200, 409, 409, 401), "challenge"),
    post("api:draw_line", (200, 409, 403, 403, 401), "live", round=1, ply=2, line=5),
    post("api:next_round", SEATED, "between"),
    post("api:resign", SEATED, "live", scope="match"),
    post("api:claim", (200, 409, 403, 403, 401), "claimable"),
    post("api:cancel", (200, 403, 403, 403, 401), "waiting"),
    post("api:undo", (200, 403, 403, 403, 401), "computer"),
    post("api:fill_with_computers", (200, 403, 403, 403, 401), "table"),
    post("api:declare_abilities", TOKENS, plays=[]),
    post("api:rematch", SEATED, "over"),
    post("api:create_token", (401,) * 5, username="Ada", password="wrong"),
    get("api:read_tournament", TOKENS, "cup"),
    post("api:start_tournament", (409, 403, 403, 403, 401), "cup"),
    post("api:leave_tournament", TOKENS, "cup"),
    open_post("api:join_tournament", TOKENS, "cup"),
    open_post("api:create_tournament", TOKENS, format="swiss"),
    open_post("api:create_guest", ANYONE),
    open_post("api:create_match", TOKENS, mode="local"),
    open_post("api:challenge", (422, 200, 200, 200, 401), opponent="Ada"),
    open_post("api:become_bot", (409, 409, 200, 403, 401)),
]


class World:
    """What a route's address can name."""

    level = "club"
    name, one, lesson = "Ada", 1, LESSONS[0].slug

    def __init__(self, owner, opponent):
        self.owner, self.opponent = owner, opponent
        self.live, self.between, self.claimable = (play.start(owner, opponent) for _ in range(3))
        self.over = play.finished(owner, opponent)
        self.waiting = rooms.open_room(owner, play.small()).match.code
        self.table = rooms.open_room(owner, play.small(seat_count=3)).match.code
        self.capitals = self.live.upper()
        self.challenge = rooms.open_room(owner, play.small(), invited=opponent).match.code
        self.computer = new_matches.play_computer(owner, play.small()).match.code
        for code in (self.live, self.claimable, self.computer):
            play.draw(code, 0, 1)
        play.draw(self.between, *play.TIE)
        Seat.objects.filter(match__code=self.claimable, number=1).update(timeouts=3)
        night = club_night(owner)
        self.night, self.night_entrant = night.code, entrants.join(night, opponent, "Bo").pk
        cup = hosting.create(owner, "", hosting.Plan(rounds=3))
        self.cup, self.cup_entrant = cup.code, entrants.join(cup, opponent, "Bo").pk
        self.blocked = Block.objects.create(blocker=owner, blocked=play.guest()).blocked_id
        self.imported = imports.keep(owner, read("3,3\n(1, 1) - (1, 2)"), None).match.code
        self.batch = owner.import_batches.create().pk
        tokens.issue(owner)
        self.token = owner.tokens.get().pk

    def client(self, role, route, **options):
        user = {
            "opponent": self.opponent,
            "stranger": play.account("Cy"),
            "spectator": play.guest(),
        }.get(role, self.owner)
        client = Client(**options)
        if route.name.startswith("api:"):
            client.defaults["HTTP_AUTHORIZATION"] = f"Bearer {tokens.issue(user)}"
            if role == "signed out":
                user.tokens.all().delete()
        else:
            client.force_login(user)
            if role == "signed out":
                client.session.delete()
        return client

    def send(self, client, route):
        path = reverse(route.name, args=[getattr(self, part) for part in route.at])
        if route.method == "GET":
            return client.get(path, route.data)
        if route.name.startswith("api:"):
            return client.post(path, json.dumps(route.data), "application/json")
        return client.post(path, route.data)


def everything():
    models = (Match, Seat, Tournament, Entrant, Block, Token)
    return [list(model.objects.order_by("pk").values()) for model in models]


def route_names(patterns, namespace=""):
    for pattern in patterns:
        if not isinstance(pattern, URLResolver):
            yield pattern.name and namespace + pattern.name
        elif pattern.namespace != "admin":
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from route_names(pattern.url_patterns, inner)


def test_every_route_has_a_row():
    tried = {row.name for row in TABLE} | {row[1] for row in test_class_access.TABLE}
    assert set(filter(None, route_names(get_resolver().url_patterns))) - tried == set()


@pytest.mark.parametrize("route", TABLE, ids=lambda route: f"{route.method} {route.name}")
def test_who_may_do_what(ada, bo, route):
    world, statuses = World(ada, bo), []
    for role in ROLES:
        with transaction.atomic():
            client = world.client(role, route)
            before, users = everything(), User.objects.count()
            response = world.send(client, route)
            statuses.append(response.status_code)
            assert "default-src 'self'" in response["Content-Security-Policy"]
            assert "unsafe" not in response["Content-Security-Policy"]
            if route.method == "GET":
                assert (everything(), User.objects.count()) == (before, users), role
            elif response.status_code >= 400 or (role in ROLES[2:] and not route.open_to_all):
                assert everything() == before, role
            transaction.set_rollback(True)
    assert tuple(statuses) == route.expected


def test_no_page_takes_a_post_without_its_csrf_token(ada, bo):
    world = World(ada, bo)
    client = world.client("owner", TABLE[0], enforce_csrf_checks=True)
    pages = [replace(route, method="POST") for route in TABLE if not route.name.startswith("api:")]
    assert [route.name for route in pages if world.send(client, route).status_code != 403] == []
