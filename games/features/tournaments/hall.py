"""The sockets that this process holds for one tournament. It renders once for all of them."""

import asyncio
import logging
from contextlib import suppress
from typing import NamedTuple, Protocol

from django.template.loader import render_to_string
from django.utils import translation

from games.features.tournaments.display.overview import Card, Overview
from games.features.tournaments.queries import is_present
from games.features.tournaments.services import nights
from games.features.tournaments.services.locking import topic
from games.live.hub import hub
from games.live.room import UNKNOWN_MATCH, spawn
from games.models import Entrant, Tournament
from games.runtime import events, refusals, threads

logger = logging.getLogger(__name__)

# Also without news: it may have been lost, and time and presence move on.
LOOK_EVERY_SECONDS = 2
# A crowd's page changes all the time, so it is sent less often.
LEAST_REST_SECONDS, REST_SECONDS_PER_WATCHER = 0.2, 0.008


class Viewer(NamedTuple):
    user_id: int | None
    language: str


class Watcher(Protocol):
    viewer: Viewer

    @property
    def is_looking(self) -> bool: ...

    async def show(self, part: str, html: str) -> None: ...

    async def close(self, code: int) -> None: ...


class Rendering(NamedTuple):
    """`shared` is by language. `unnoted` has the waiting entrants not seen lately, by user."""

    shared: dict[str, str]
    cards: dict[Viewer, tuple[Card, str]]
    unnoted: dict[int | None, int]


halls: dict[int, "Hall"] = {}


class Hall:
    def __init__(self, night_id: int) -> None:
        self.night_id = night_id
        self.watchers: set[Watcher] = set()
        self.news = asyncio.Event()
        self._last = Rendering({}, {}, {})
        spawn(self._serve())

    @classmethod
    def enter(cls, night_id: int, watcher: Watcher) -> "Hall":
        hall = halls.get(night_id) or halls.setdefault(night_id, cls(night_id))
        hall.watchers.add(watcher)
        hall.news.set()
        return hall

    def _hear(self, _event: events.Event) -> None:
        self.news.set()

    async def _serve(self) -> None:
        hub.subscribe(topic(self.night_id), self._hear)
        try:
            while self.watchers:
                self.news.clear()
                await self._try_update()
                rest = LEAST_REST_SECONDS + REST_SECONDS_PER_WATCHER * len(self.watchers)
                await asyncio.sleep(rest)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self.news.wait(), max(LOOK_EVERY_SECONDS - rest, 0))
        finally:
            hub.unsubscribe(topic(self.night_id), self._hear)
            del halls[self.night_id]

    async def _try_update(self) -> None:
        watchers = list(self.watchers)
        try:
            await self._update(watchers)
        except Tournament.DoesNotExist:
            for watcher in watchers:
                await watcher.close(UNKNOWN_MATCH)
        except refusals.StorageTrouble:
            pass  # the next look tries again
        except Exception:
            logger.exception("Could not show tournament %s", self.night_id)

    async def _update(self, watchers: list[Watcher]) -> None:
        self._last = await threads.read(self._render, {watcher.viewer for watcher in watchers})
        shared, cards, unnoted = self._last
        for watcher in watchers:  # cards first: they send players to their boards
            if watcher.viewer in cards:
                await watcher.show("card", cards[watcher.viewer][1])
        for watcher in watchers:
            await watcher.show("shared", shared[watcher.viewer.language])
            await asyncio.sleep(0)  # moves get in between
        looking = {watcher.viewer.user_id for watcher in self.watchers if watcher.is_looking}
        if waiting := [unnoted[user_id] for user_id in looking if user_id in unnoted]:
            await threads.write(nights.keep_all_waiting, waiting)

    def _render(self, viewers: set[Viewer]) -> Rendering:
        overview = Overview(Tournament.objects.get(pk=self.night_id))
        entrants = {entrant.user_id: entrant for entrant in overview.entrants if entrant.user_id}
        rendering = Rendering({}, {}, {})
        for language in {viewer.language for viewer in viewers}:
            with translation.override(language):
                rendering.shared[language] = _html("shared", overview)
                for viewer in viewers:
                    if viewer.language == language and viewer.user_id in entrants:
                        self._add_card(rendering, overview, viewer, entrants[viewer.user_id])
        return rendering

    def _add_card(
        self, to: Rendering, overview: Overview, viewer: Viewer, entrant: Entrant
    ) -> None:
        card, known = overview.card(entrant), self._last.cards.get(viewer)
        is_current = known and known[0] == card
        to.cards[viewer] = card, known[1] if known and is_current else _html("card", overview, card)
        if card.waits and not is_present(entrant, nights.NOTE_PRESENCE_EVERY):
            to.unnoted[viewer.user_id] = entrant.pk


def _html(part: str, overview: Overview, card: Card | None = None) -> str:
    context = {"night": overview.night, "overview": overview, "card": card}
    return render_to_string(f"tournaments/{part}.html", context)
