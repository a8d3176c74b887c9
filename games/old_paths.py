"""Import paths of release 1.0 that have moved. They keep working, with a deprecation warning."""

import sys
import warnings
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType
from typing import Any

# Under `games`, a module or `module:name`, and where it is now.
MOVED = {
    "addresses": "runtime.addresses",
    "admission": "runtime.admission",
    "bridge": "management.bridge",
    "display.club": "features.tournaments.display",
    "display.comments": "features.study.display.comments",
    "display.exercises": "features.study.display.exercises",
    "display.graph": "features.study.display.graph",
    "display.guide": "features.study.display.guide",
    "display.invitations": "features.lobby.display",
    "display.overlay": "features.study.display.overlay",
    "display.review": "features.study.display.review",
    "display.sandbox": "features.study.display.sandbox",
    "downloads": "features.archive.downloads",
    "events": "runtime.events",
    "limits": "runtime.limits",
    "live.inbox": "features.lobby.inbox",
    "models.club": "models.tournaments",
    "models.coach": "models.study",
    "passwords": "runtime.passwords",
    "queries.archive": "features.archive.queries.zip_file",
    "queries.club": "features.tournaments.queries",
    "queries.coach": "features.study.queries",
    "queries.lobby": "features.lobby.queries",
    "queries.records": "features.archive.queries.records",
    "referee.club_nights": "features.tournaments.duties",
    "referee.reviews": "features.study.duties",
    "refusals": "runtime.refusals",
    "rules.club": "features.tournaments.rules.continuous",
    "services.blocks": "features.lobby.services.blocks",
    "services.challenges": "features.lobby.services.challenges",
    "services.club": "features.tournaments.services.nights",
    "services.club_pairing": "features.tournaments.services.night_pairing",
    "services.coaching": "features.study.services.coaching",
    "services.imports": "features.archive.services.imports",
    "services.reviews": "features.study.services.reviews",
    "threads": "runtime.threads",
    "web.analysis": "features.study.views.analysis",
    "web.attempts": "features.study.views.attempts",
    "web.blocks": "features.lobby.views.blocks",
    "web.club": "features.tournaments.views.players",
    "web.club_host": "features.tournaments.views.host",
    "web.invitations": "features.lobby.views.invitations",
    "web.learn": "features.study.views.learn",
    "web.lobby": "features.lobby.views.rooms",
    "web.own_puzzles": "features.study.views.own_puzzles",
    "web.positions": "features.study.views.positions",
    "web.puzzles": "features.study.views.puzzles",
    "web.records": "features.archive.views.records",
    "web.review": "features.study.views.review",
    "api.community": "api.history",
    "api.community:Account": "api.accounts",
    "api.community:RatingRow": "api.accounts",
    "api.community:Ratings": "api.accounts",
    "api.community:become_bot": "api.accounts",
    "api.community:describe_account": "api.accounts",
    "api.community:rating_table": "api.accounts",
    "api.community:read_account": "api.accounts",
    "api.community:Challenges": "features.lobby.api",
    "api.community:NewChallenge": "features.lobby.api",
    "api.community:challenge": "features.lobby.api",
    "api.community:waiting_challenges": "features.lobby.api",
    "api.community:export": "features.archive.api",
    "api.community:read_record": "features.archive.api",
    "services.endings:abandon_idle": "services.expiry",
    "services.flow:COMPUTER_CHAIN_PACE": "services.scheduling",
    "services.flow:COMPUTER_PACE": "services.scheduling",
    "web.club:OWN_NIGHTS": "features.tournaments.views.front",
    "web.club:front": "features.tournaments.views.front",
    "web.club:front_page": "features.tournaments.views.front",
    "web.club_host:create": "features.tournaments.views.front",
    "web.club_host:DURATIONS": "features.tournaments.views.forms",
    "web.club_host:IN_MINUTES": "features.tournaments.views.forms",
    "web.club_host:StartForm": "features.tournaments.views.forms",
    "web.club_host:remove": "features.tournaments.views.entrants",
    "web.club_host:rename": "features.tournaments.views.entrants",
    "services.mail:outbox": "referee.mail_executor:executor",
    "web.coach_urls": "features.study.urls",
    "web.community_urls": "features.lobby.urls",
    "web.community_urls:IdConverter": "web.converters",
    "web.community_urls:club_night": "features.tournaments.urls",
    "web.own_data:download": "features.archive.views.records",
    "web.records:RecordForm": "features.archive.forms",
    "web.records:import_page": "features.archive.views.imports",
    "web.profile:challenge": "features.lobby.views.challenges",
}

_LOST_NAMES = {path.partition(":")[0] for path in MOVED if ":" in path}


def _warn(old: str, new: str) -> None:
    message = f"games.{old.replace(':', '.')} has moved to games.{new}"
    warnings.warn(message, DeprecationWarning, stacklevel=3)


def _forward_names(module: ModuleType, old: str) -> None:
    """Let `module` answer for the names that were once in the module `old`."""
    earlier = vars(module).get("__getattr__")

    def find(name: str) -> Any:
        if new := MOVED.get(f"{old}:{name}"):
            _warn(f"{old}:{name}", new)
            path, _, renamed = new.partition(":")
            return getattr(import_module(f"games.{path}"), renamed or name)
        if earlier:
            return earlier(name)
        raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

    vars(module)["__getattr__"] = find


class _Alias:
    """Loads a moved module as the very same object, so that patching either patches both."""

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.removeprefix("games.")
        _warn(old, MOVED[old])
        new = sys.modules[module.__name__] = import_module(f"games.{MOVED[old]}")
        if old in _LOST_NAMES:
            _forward_names(new, old)


class _Forwarding(SourceFileLoader):
    """Loads a module that is still in its place, but has lost some names."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        _forward_names(module, module.__name__.removeprefix("games."))


class Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        package, _, old = name.partition(".")
        if package != "games":
            return None
        if old in MOVED:
            return ModuleSpec(name, _Alias())  # type: ignore[arg-type]
        if old in _LOST_NAMES and (spec := PathFinder.find_spec(name, path)):
            spec.loader = _Forwarding(name, str(spec.origin))
            return spec
        return None
