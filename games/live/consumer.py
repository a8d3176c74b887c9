"""`/ws/m/<code>/`. docs/api.md lists the frames."""

import time
from contextlib import suppress
from typing import Any

from django.utils import timezone, translation

from games.display.notices import notice
from games.live import frames
from games.live.allowances import Allowance
from games.live.hub import hub
from games.live.moves import committer
from games.live.room import NEEDS_EVERYTHING, UNKNOWN_MATCH, Room, spawn
from games.live.sockets import SIGNED_OUT, TOO_FAST, SiteConsumer
from games.queries.sight import look_up
from games.rules.seats import MAX_SEATS
from games.runtime import events, limits, refusals, threads
from games.services import arrivals, lines, phrases, quick
from games.services.accounts import session_digest

WAITER_REFRESH_SECONDS = 2


class MatchConsumer(SiteConsumer):
    room: Room | None = None
    user_id: int | None = None
    version = NEEDS_EVERYTHING
    marks: tuple[str, ...] = ("",) * MAX_SEATS
    is_waiter = False
    is_followed = False
    is_hidden = False
    heard_at = 0.0

    async def connect(self) -> None:
        self.code = self.scope["url_route"]["kwargs"]["code"]
        self.language = self.handshake.language
        self.allowance = Allowance(limits.FRAMES_PER_SECOND, limits.FRAME_BURST)
        self.pings = Allowance(per_second=1, burst=2)
        try:
            await threads.read(self._identify)
        except refusals.Refusal:
            await self.close(UNKNOWN_MATCH)
            return
        await self.accept()
        self.room = Room.enter(self.code, self)
        if self.user_id:
            hub.subscribe(events.user_topic(self.user_id), self._hear_of_user)
        with suppress(refusals.Refusal):
            await self._keep_waiting()
            await self._note_whereabouts()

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
        if "ping" in frame:
            await self.push("pong")
            await self._keep_waiting()
            return self.pings.spend()
        if "away" in frame:
            self.is_hidden = frame["away"] is True
            await self._note_whereabouts()
        elif "sync" in frame:
            room.refresh({self})
        elif "say" in frame:
            await threads.read(phrases.say, self.code, self.user_id, frame["say"])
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

    def _identify(self) -> None:
        self.user_id = self.handshake.user_id()
        state = look_up(self.code, self.handshake.address, self.user_id)
        self.is_waiter = quick.is_waiter(state, self.user_id)
        self.is_followed = arrivals.is_followed(state, self.user_id)

    async def _note_whereabouts(self) -> None:
        if self.is_followed:
            note = arrivals.note, self.code, self.user_id, self.is_hidden
            self.is_followed = await threads.write(*note)

    async def _keep_waiting(self) -> None:
        if self.is_waiter and time.monotonic() - self.heard_at > WAITER_REFRESH_SECONDS:
            self.heard_at = time.monotonic()
            state = await threads.write(quick.keep_waiting, self.code, self.user_id)
            self.is_waiter = quick.is_waiter(state, self.user_id)

    def _hear_of_user(self, event: events.Event) -> None:
        if event["type"] in ("recheck", "maybe_missed"):
            spawn(self._recheck())
            # What they may see can have changed too.
            if event["type"] == "recheck" and self.is_open and self.room:
                self.room.refresh({self})
        elif event.get("session") == session_digest(self.handshake.session_key):
            spawn(self.close(SIGNED_OUT))

    async def _recheck(self) -> None:
        with suppress(refusals.StorageTrouble):
            if await threads.read(self.handshake.user_id) != self.user_id and self.is_open:
                await self.close(SIGNED_OUT)

    def leave(self) -> None:
        if self.room is None:
            return
        self.room.leave(self)
        if self.user_id:
            hub.unsubscribe(events.user_topic(self.user_id), self._hear_of_user)
        is_last = all(other.user_id != self.user_id for other in self.room.watchers)
        if is_last and self.is_followed:
            spawn(self._step_away())

    async def _step_away(self) -> None:
        with suppress(refusals.StorageTrouble, refusals.UnknownMatch):
            if self.is_waiter:
                await threads.write(quick.step_away, self.code)
            if not self.handshake.authorization:  # a program needs no page
                self.is_hidden = True
                await self._note_whereabouts()
