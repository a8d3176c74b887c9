import logging
from collections.abc import Callable

from django.utils import timezone

from games.features.tournaments.models import Tournament
from games.features.tournaments.services import boards, director
from games.runtime import threads
from games.runtime.refusals import Gone, StorageTrouble
from games.services import outages

logger = logging.getLogger(__name__)


async def direct_tournaments() -> None:
    now = await threads.write(outages.caught_up, timezone.now())
    for code in await threads.read(boards.neglected, now):
        await _carry_out(lambda code: [lambda: boards.call_no_show(code, now)], code)
    for tournament_id in await threads.read(director.due, now):
        while await _carry_out(director.plan, tournament_id):
            pass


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
