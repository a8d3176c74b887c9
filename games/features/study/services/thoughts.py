"""Asking for a long think, and storing each stretch of it. Any server may do any stretch."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.coach.pondering import ALL_THOUGHT, ONE_THOUGHT, Pondering
from games.features.study import limits
from games.features.study.models import Thought
from games.features.study.queries import thought_on
from games.features.study.services import reviews
from games.models import Round
from games.rules import Position
from games.runtime import events, refusals
from games.services import leases
from games.services.locking import writing

MOST_AT_ONCE = 10
KEEP_ESTIMATES = timedelta(days=1)


def request(position: Position, asker: object, address: str, round_: Round | None = None) -> None:
    """A position that is not all proved gets another minute. `round_` is where it came up."""
    if position.is_over:
        raise refusals.Malformed(_("Every line is drawn. Go back to an earlier position."))
    known = thought_on(position)
    found = known.found(position.turn) if known else None
    if found and round_:
        reviews.adopt(round_, position, found.verdict)
    if found and found.is_proved:
        return
    if known and known.due_at:
        with writing():
            Thought.objects.filter(pk=known.pk, round=None).update(round=round_)
        return
    if Thought.objects.filter(due_at__isnull=False).count() >= MOST_AT_ONCE:
        raise refusals.TooFast(_("The engine has enough to think about. Try again in a minute."))
    limits.LONG_THINKS_FROM_ADDRESS.check(address)  # first, or each new cookie would be remembered
    limits.LONG_THINKS.spend(asker)
    limits.LONG_THINKS_FROM_ADDRESS.spend(address)
    now = timezone.now()
    asked = {"game": Thought.game_for(position), "round": round_, "spent": 0, "asked_at": now}
    with writing():
        Thought.objects.update_or_create(
            key=Thought.key_for(position), defaults=asked | {"due_at": now}
        )


def take(now: datetime) -> Thought | None:
    """The oldest. Taking turns would make each wipe the other's work from the engine's table.

    A stretch is paid for beforehand, so one that always fails runs out of time too.
    """
    in_order = Thought.objects.select_related("round__match").order_by("asked_at")
    while thought := leases.take(in_order, now, reviews.LEASE, spent=F("spent") + ONE_THOUGHT):
        if thought.spent < ALL_THOUGHT:
            return thought
        _release(thought, None, spent=thought.spent)
    return None


def store(thought: Thought, position: Position, pondering: Pondering) -> None:
    assert pondering.found is not None
    thought.remember(pondering.found, position.turn)
    if thought.round:
        reviews.adopt(thought.round, position, pondering.found.verdict)
    found = {name: getattr(thought, name) for name in ("verdict", "lines", "is_settled")}
    _release(thought, None if pondering.is_done else timezone.now(), **found)


def forget_estimates(now: datetime) -> None:
    with writing():
        Thought.objects.filter(is_settled=False, asked_at__lt=now - KEEP_ESTIMATES).delete()


def _release(thought: Thought, due_at: datetime | None, **changes: object) -> None:
    if leases.release(thought, due_at, **changes):
        events.publish(thought.topic, {"type": "changed"})
