"""The sockets that this process holds for one tournament. It renders once for all of them."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from games.features.tournaments.display.overview import Card, Overview
from games.features.tournaments.models import Tournament, topic_of
from games.live.hub import hub
from games.live.sockets import UNKNOWN_MATCH
from games.runtime import events, refusals, threads

logger = logging.getLogger(__name__)

# A command that has no Redis to tell it through may have changed it too.
LONGEST_WAIT_SECONDS = 30
RETRY_SECONDS = 2
# A crowd's page changes all the time, so it is sent less often.
LEAST_REST_SECONDS, REST_SECONDS_PER_WATCHER = 0.2, 0.008


class Viewer(NamedTuple):
    user_id: int | None
    language: str


class Watcher(Protocol):
    viewer: Viewer

    async def show(self, part: str, html: str) -> None: ...

    async def close(self, code: int) -> None: ...


class Rendering(NamedTuple):
    """`shared` is by language."""

    shared: dict[str, str]
    cards: dict[Viewer, tuple[Card, str]]
    fresh_for: float | None = None


_rooms: dict[int, "Room"] = {}


class Room:
    def __init__(self, tournament_id: int) -> None:
        self.tournament_id, self.topic = tournament_id, topic_of(tournament_id)
        self.watchers: set[Watcher] = set()
        self.news = asyncio.Event()
        self._last = Rendering({}, {})
        threads.spawn(self._serve())

    @classmethod
    def enter(cls, tournament_id: int, watcher: Watcher) -> "Room":
        room = _rooms.get(tournament_id) or _rooms.setdefault(tournament_id, cls(tournament_id))
        room.watchers.add(watcher)
        room.news.set()
        return room

    def _hear(self, _event: events.Event) -> None:
        self.news.set()

    async def _serve(self) -> None:
        hub.subscribe(self.topic, self._hear)
        try:
            while self.watchers:
                self.news.clear()
                wait = await self._try_update()
                rest = LEAST_REST_SECONDS + REST_SECONDS_PER_WATCHER * len(self.watchers)
                await asyncio.sleep(rest)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.news.wait(), max(wait - rest, 0))
        finally:
            hub.unsubscribe(self.topic, self._hear)
            del _rooms[self.tournament_id]

    async def _try_update(self) -> float:
        """Returns how long to wait for news before looking anyway."""
        watchers = list(self.watchers)
        try:
            await self._update(watchers)
            return min(self._last.fresh_for or LONGEST_WAIT_SECONDS, LONGEST_WAIT_SECONDS)
        except Tournament.DoesNotExist:
            for watcher in watchers:
                await watcher.close(UNKNOWN_MATCH)
        except refusals.StorageTrouble:
            pass
        except Exception:
            logger.exception("Could not show tournament %s", self.tournament_id)
        return RETRY_SECONDS

    async def _update(self, watchers: list[Watcher]) -> None:
        self._last = await threads.read(self._render, {watcher.viewer for watcher in watchers})
        shared, cards, _fresh_for = self._last
        for watcher in watchers:  # cards first: they send players to their boards
            if watcher.viewer in cards:
                await watcher.show("card", cards[watcher.viewer][1])
        for watcher in watchers:
            await watcher.show("shared", shared[watcher.viewer.language])
            await asyncio.sleep(0)  # moves get in between

    def _render(self, viewers: set[Viewer]) -> Rendering:
        overview = Overview(Tournament.objects.get(pk=self.tournament_id))
        entrants = {entrant.user_id: entrant for entrant in overview.entrants if entrant.user_id}
        rendering = Rendering({}, {}, overview.fresh_for)
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                rendering.shared[language] = _html("shared", overview)
                for viewer in viewers:
                    if viewer.language == language and viewer.user_id in entrants:
                        card = overview.card(entrants[viewer.user_id])
                        known = self._last.cards.get(viewer)
                        rendering.cards[viewer] = (
                            known
                            if known and known[0] == card
                            else (card, _html("card", overview, card))
                        )
        return rendering


def _html(part: str, overview: Overview, card: Card | None = None) -> str:
    context = {"tournament": overview.tournament, "overview": overview, "card": card}
    return render_to_string(f"tournaments/{part}.html", context)
