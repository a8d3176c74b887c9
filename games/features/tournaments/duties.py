import logging
from collections.abc import Callable

from django.utils import timezone

from games.features.tournaments.queries import nights_to_pair
from games.features.tournaments.services import boards, director, night_pairing
from games.features.tournaments.services.nights import forget_unstarted
from games.models import Tournament
from games.runtime import threads
from games.runtime.refusals import Gone, StorageTrouble
from games.services import outages

logger = logging.getLogger(__name__)


async def pair_waiting_players() -> None:
    for night_id in await threads.read(nights_to_pair):
        await _carry_out(night_pairing.plan, night_id)


async def direct_tournaments() -> None:
    now = await threads.write(outages.caught_up, timezone.now())
    for code in await threads.read(boards.neglected, now):
        await _carry_out(lambda code: [lambda: boards.call_no_show(code, now)], code)
    for night_id in await threads.read(director.due, now):
        while await _carry_out(director.plan, night_id):
            pass


async def forget_unstarted_nights() -> None:
    await threads.chore(forget_unstarted, timezone.now())


async def _carry_out(plan: Callable[..., list[director.Write]], subject: object) -> bool:
    """Each write takes its turn among the moves. One subject's failure holds up no other."""
    try:
        writes = await threads.read(plan, subject)
        for write in writes:
            await threads.write(write)
    except StorageTrouble:
        raise
    except (Gone, Tournament.DoesNotExist):  # the next look plans without it
        return False
    except Exception:
        logger.exception("Could not move on tournament or match %s", subject)
        return False
    return bool(writes)


DUTIES = [(pair_waiting_players, 1), (direct_tournaments, 1), (forget_unstarted_nights, 3600)]
