"""Setting up a tournament in rounds."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.features.tournaments.rules.formats import FORMATS
from games.features.tournaments.services import nights
from games.models import Format, Mode, Tournament, User
from games.runtime.refusals import Malformed
from games.services.options import Options

USUAL_ROUNDS, MAX_ROUNDS = 5, 20
MAX_PAUSE_SECONDS = 7 * 86_400
FURTHEST_START = timedelta(days=365)


@dataclass(frozen=True, slots=True)
class Plan:
    """`rounds` is for a Swiss and `cycles` for a round robin. Raises `Malformed`."""

    format: str = Format.SWISS
    options: Options = field(default_factory=lambda: Options(rounds_to_win=1))
    rounds: int = USUAL_ROUNDS
    cycles: int = 1
    pause_seconds: int = 15
    starts_at: datetime | None = None

    def __post_init__(self) -> None:
        now = timezone.now()
        if self.format not in FORMATS:
            raise Malformed(_("The format is swiss, knockout or round_robin."))
        if self.format == Format.SWISS and not 1 <= self.rounds <= MAX_ROUNDS:
            raise Malformed(_("A Swiss has 1 to %(most)d rounds.") % {"most": MAX_ROUNDS})
        self.options.within(Mode.TOURNAMENT)  # which refuses a third seat
        if self.cycles not in (1, 2):
            raise Malformed(_("In a round robin, players meet once or twice."))
        if not 0 <= self.pause_seconds <= MAX_PAUSE_SECONDS:
            raise Malformed(_("The pause between rounds is at most a week."))
        if self.starts_at and not now < self.starts_at <= now + FURTHEST_START:
            raise Malformed(_("The start must be in the future, and within a year."))


def create(host: User, title: str, plan: Plan, **columns: object) -> Tournament:
    if host.is_private and plan.options.listed:
        raise Malformed(_("A pupil’s account stays out of public tournaments."))
    return nights.create(
        host,
        title,
        format=plan.format,
        options=plan.options.columns(),
        listed=plan.options.listed,
        rounds=plan.rounds if plan.format == Format.SWISS else 0,
        cycles=plan.cycles if plan.format == Format.ROUND_ROBIN else 1,
        pause_seconds=plan.pause_seconds,
        due_at=plan.starts_at,
        **columns,
    )
