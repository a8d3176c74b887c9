from datetime import datetime

from django.utils import timezone

from games.models import Seat, Status, User
from games.queries.state import MatchState
from games.rules.rating import PERIOD, Rating, rate
from games.services.locking import writing


def rate_match(state: MatchState) -> None:
    """Update both ratings, inside the transaction that finishes a rated match."""
    ids = [seat.user_id for seat in state.taken if seat.user_id]
    if not state.match.rated or state.match.status != Status.FINISHED or len(ids) < 2:
        return
    locking = User.objects.select_for_update(no_key=True).filter(pk__in=ids).order_by("pk")
    users = {user.pk: user for user in locking}
    players = [users[pk] for pk in ids]
    before = [player.glicko for player in players]
    now = timezone.now()
    have_met = Seat.objects.filter(
        user=players[0], rating_after__isnull=False, match__seats__user=players[1]
    ).exists()
    for seat, player in zip(state.taken, players, strict=True):
        score = 0.5 if state.match.winner is None else float(state.match.winner == seat.number)
        after = rate(before[seat.number], [(before[1 - seat.number], score)])
        User.objects.filter(pk=player.pk).update(
            rated_at=now,
            provisional_at=None if after.is_provisional else now + after.established_for,
            rating=after.value,
            deviation=after.deviation,
            volatility=after.volatility,
            rated_opponents=player.rated_opponents + (not have_met),
        )
        seat.rating_before, seat.rating_after = player.rating, after.value
        seat.save(update_fields=["rating_before", "rating_after"])


def age_absent(now: datetime) -> None:
    """Store the deviation of those whom absence has made provisional, as the table sorts by it."""
    for user in User.objects.filter(provisional_at__lte=now):
        since = user.rated_at or now
        away = (now - since) // PERIOD * PERIOD
        aged = Rating(user.rating, user.deviation, user.volatility).after_absence(away)
        with writing():
            User.objects.filter(pk=user.pk, rated_at=user.rated_at).update(
                deviation=aged.deviation, rated_at=since + away, provisional_at=None
            )
