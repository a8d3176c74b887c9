import logging

from django.utils import timezone

from games.features.tournaments.queries import nights_to_pair
from games.features.tournaments.services.night_pairing import pair
from games.features.tournaments.services.nights import forget_unstarted
from games.runtime import threads
from games.runtime.refusals import StorageTrouble

logger = logging.getLogger(__name__)


async def pair_waiting_players() -> None:
    """A night that fails does not hold up the others."""
    for night_id in await threads.read(nights_to_pair):
        try:
            await threads.write(pair, night_id)
        except StorageTrouble:
            raise
        except Exception:
            logger.exception("Could not pair club night %s", night_id)


async def forget_unstarted_nights() -> None:
    await threads.read(forget_unstarted, timezone.now())


DUTIES = [(pair_waiting_players, 1), (forget_unstarted_nights, 3600)]
