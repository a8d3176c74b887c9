"""`/ws/t/<code>/` is a page's socket that also sends each part of a tournament as it changes."""

from typing import Any

from games.features.tournaments.queries import look_up
from games.features.tournaments.room import Room, Viewer
from games.live import presence
from games.live.page_socket import PageConsumer
from games.live.sockets import UNKNOWN_MATCH
from games.runtime import events, refusals, threads


class TournamentConsumer(PageConsumer):
    room: Room | None = None

    async def connect(self) -> None:
        self._shown: dict[str, str] = {}
        self._has_spoken = self._says_away = False
        self.visit = presence.Visit(is_program=False, is_hidden=True)  # nobody waits in silence
        try:
            tournament_id = await threads.read(self._identify)
        except refusals.NotFound:
            await self.accept()  # a browser sees the reason only on a socket that was open
            await self.close(UNKNOWN_MATCH)
        except refusals.Refusal:
            await self.close()
        else:
            await self.accept()
            await self.push("pong")
            self.room = Room.enter(tournament_id, self)

    def obey(self, frame: dict[str, Any]) -> None:
        """Our page says `away` when that changes. A program may say `looking` again and again."""
        super().obey(frame)
        self._says_away |= "away" in frame
        if frame.get("looking") is True:
            self.visit.hear(is_ping=True, is_hidden=False)
        elif self._says_away:
            self.visit.hear(True, frame["away"] is True if "away" in frame else None)
        else:
            return
        self._has_spoken = True
        self._note_presence()

    def doubt(self) -> None:
        super().doubt()
        if self.room:
            self.room.news.set()

    def hear_of_user(self, event: events.Event) -> None:
        super().hear_of_user(event)
        if event["type"] == "recheck":
            self.doubt()

    def may_stay(self) -> bool:
        try:
            return super().may_stay() and bool(self._look_up())
        except (refusals.NotFound, refusals.TooFast):  # they have left its group
            return False

    async def show(self, part: str, html: str) -> None:
        if self._shown.get(part) != html:
            self._shown[part] = html
            self._note_presence()
            await self.push(html)

    def leave(self) -> None:
        super().leave()
        if self.room:
            self.room.watchers.discard(self)
            if not self.room.watchers:
                self.room.news.set()

    def _note_presence(self) -> None:
        """Only entrants are counted, and they are those with a card."""
        if (
            self.is_open
            and self.room
            and self.user_id
            and self._has_spoken
            and "card" in self._shown
        ):
            self.visit.begin(self.room.topic, self.user_id)
            threads.spawn(presence.save())

    def _identify(self) -> int:
        self.user_id = self.handshake.user_id()
        self.viewer = Viewer(self.user_id, self.handshake.language)
        return self._look_up()

    def _look_up(self) -> int:
        code = self.scope["url_route"]["kwargs"]["code"]
        return look_up(code, self.handshake.address, self.user_id)[0].pk
