"""Asking for a long think, and storing each stretch of it. Any server may do any stretch."""

from datetime import datetime, timedelta

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.coach.pondering import ALL_THOUGHT, ONE_THOUGHT, Pondering
from games.features.study.queries import thought_on
from games.features.study.services import reviews
from games.models import Round, Thought
from games.rules import Position
from games.runtime import limits, refusals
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


def next_due(now: datetime) -> Thought | None:
    """The oldest. Taking turns would make each wipe the other's work from the engine's table."""
    due = Thought.objects.filter(due_at__lte=now).select_related("round__match")
    return due.order_by("asked_at").first()


def claim(thought: Thought, now: datetime) -> bool:
    """A stretch is paid for beforehand, so one that always fails runs out of time too."""
    with writing():
        unchanged = Thought.objects.filter(pk=thought.pk, due_at=thought.due_at)
        if thought.spent >= ALL_THOUGHT:
            unchanged.update(due_at=None)
            return False
        thought.due_at = now + reviews.LEASE
        return bool(unchanged.update(due_at=thought.due_at, spent=F("spent") + ONE_THOUGHT))


def store(thought: Thought, position: Position, pondering: Pondering) -> None:
    assert pondering.found is not None
    thought.remember(pondering.found, position.turn)
    if thought.round:
        reviews.adopt(thought.round, position, pondering.found.verdict)
    with writing():
        Thought.objects.filter(pk=thought.pk, due_at=thought.due_at).update(
            verdict=thought.verdict,
            lines=thought.lines,
            is_settled=thought.is_settled,
            due_at=None if pondering.is_done else timezone.now(),
        )


def forget_estimates(now: datetime) -> None:
    with writing():
        Thought.objects.filter(is_settled=False, asked_at__lt=now - KEEP_ESTIMATES).delete()
