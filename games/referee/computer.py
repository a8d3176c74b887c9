"""The computer's turns. No other level ever stands in: a turn waits for its worker, and says so."""

import asyncio
import logging

from games.engine.levels import COMPILED_LEVELS
from games.models import Round
from games.queries.state import load
from games.referee.thinking import best_line, pool
from games.runtime import threads
from games.services import engine_waits, lines

logger = logging.getLogger(__name__)

LOOK_EVERY_SECONDS = 0.4

# A turn that outlasts its lease is claimed again, in case another server can play it sooner.
_in_thought: set[tuple[int, int]] = set()


async def play_turn(code: str) -> None:
    try:
        state = await threads.read(load, code)
        round_ = state.live_round
        if not round_ or not (level := state.seat(round_.turn).level):
            return
        if (turn := (round_.pk, round_.position.drawn)) in _in_thought:
            return
        _in_thought.add(turn)
        try:
            line = await _think(code, round_, level, state.match.awaits_engine)
            await threads.write(lines.draw_for_computer, code, round_, line)
        finally:
            _in_thought.remove(turn)
    except Exception:
        logger.exception("The computer will try again in match %s", code)


async def _think(code: str, round_: Round, level: str, is_announced: bool) -> int:
    thought = asyncio.create_task(best_line(round_.position, level))
    try:
        while not (await asyncio.wait([thought], timeout=LOOK_EVERY_SECONDS))[0]:
            if level in COMPILED_LEVELS and not pool.ready and not is_announced:
                await threads.write(engine_waits.announce, code, round_)
                is_announced = True
    finally:
        thought.cancel()
    if is_announced:
        await threads.write(engine_waits.withdraw, code)
    return thought.result()
