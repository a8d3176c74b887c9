"""`/ws/m/<code>/`. docs/api.md lists the frames."""

import time
from contextlib import suppress
from typing import Any

from django.utils import timezone, translation

from games.live import frames, presence
from games.live.allowances import Allowance
from games.live.fragments import notice
from games.live.moves import committer
from games.live.room import NEEDS_EVERYTHING, Room
from games.live.sockets import TOO_FAST, UNKNOWN_MATCH, SiteConsumer
from games.queries.sight import look_up
from games.queries.state import MatchState
from games.rules.seats import MAX_SEATS
from games.runtime import events, limits, refusals, threads
from games.services import lines, phrases, quick

WAITER_REFRESH_SECONDS = 2


class MatchConsumer(SiteConsumer):
    room: Room | None = None
    version = NEEDS_EVERYTHING
    marks: tuple[str, ...] = ("",) * MAX_SEATS
    is_waiter = False
    heard_at = 0.0

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        self.language = self.handshake.language
        self.allowance = Allowance(limits.FRAMES_PER_SECOND, limits.FRAME_BURST)
        self.pings = Allowance(per_second=1, burst=2)
        try:
            state = await threads.read(self._identify)
        except refusals.Refusal:
            await self.close(UNKNOWN_MATCH)
            return
        await self.accept()
        self.room = Room.enter(self.code, self)
        self.is_waiter = quick.is_waiter(state, self.user_id)
        self.learn(state)
        await presence.save()
        with suppress(refusals.Refusal):
            await self._keep_waiting()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if not (self.is_open and self.room):
            return
        # Ordinary play is never charged to the address, so a classmate's flood cannot end it.
        is_allowed = self.allowance.spend() and (
            await self._answer(text_data, self.room) or self.address_allowance.spend()
        )
        if not is_allowed:
            await self._refuse(refusals.TooFast())
            await self.close(TOO_FAST)

    def learn(self, state: MatchState) -> None:
        """Onlookers are not counted as present. One of them may take a seat from another tab."""
        match, is_seated = state.match, state.seat_of(self.user_id) is not None
        takes_part = is_seated or self.user_id == match.invited_id
        if self.user_id and takes_part and match.allows.between_people:
            self.visit.begin(events.match_topic(self.code), self.user_id)

    def hear_of_user(self, event: events.Event) -> None:
        super().hear_of_user(event)
        if event["type"] == "recheck" and self.is_open and self.room:
            self.room.refresh({self})  # what they may see can have changed too

    def leave(self) -> None:
        if self.room:
            self.room.leave(self)

    async def _answer(self, text: str | None, room: Room) -> bool:
        """Whether this was ordinary play: a line that landed, or a ping in its time."""
        try:
            return await self._obey(frames.parse(text), room)
        except refusals.Refusal as refusal:
            await self._refuse(refusal)
            if refusal.status == 409:
                room.refresh({self})
            return False

    async def _obey(self, frame: dict[str, Any], room: Room) -> bool:
        is_hidden = frame["away"] is True if "away" in frame else None
        self.visit.hear("ping" in frame, is_hidden)
        if "ping" in frame:
            await self.push("pong")
            await self._keep_waiting()
            return self.pings.spend()
        if "away" in frame:
            await presence.save()
        elif "sync" in frame:
            room.refresh({self})
        elif "say" in frame:
            said = frame["say"], self.handshake.address
            await threads.read(phrases.say, self.code, self.user_id, *said)
        else:
            round_, ply, line = frames.move(frame)
            move = lines.Move(self.code, self.user_id, round_, ply, line, timezone.now())
            await committer.store(move)
            self.allowance.refund()  # the board itself limits lines that land
            return True
        return False

    async def _refuse(self, refusal: refusals.Refusal) -> None:
        with translation.override(self.language):
            text = notice(refusal)
        await self.push(text)

    def _identify(self) -> MatchState:
        self.user_id = self.handshake.user_id()
        return look_up(self.code, self.handshake.address, self.user_id)

    async def _keep_waiting(self) -> None:
        if self.is_waiter and time.monotonic() - self.heard_at > WAITER_REFRESH_SECONDS:
            self.heard_at = time.monotonic()
            state = await threads.write(quick.look_again, self.code, self.user_id)
            self.is_waiter = quick.is_waiter(state, self.user_id)
