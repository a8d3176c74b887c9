from typing import Any

from django.dispatch import receiver

from games import signals
from games.features.notifications import services
from games.queries.state import MatchState


@receiver(signals.player_invited)
def announce_challenge(state: MatchState, **kwargs: Any) -> None:
    services.announce_challenge(state)


@receiver(signals.match_began)
def announce_match(state: MatchState, **kwargs: Any) -> None:
    services.announce_match(state)


@receiver(signals.turn_began)
def announce_turn(state: MatchState, **kwargs: Any) -> None:
    services.announce_turn(state)


@receiver([signals.round_ended, signals.match_ended])
def announce_result(state: MatchState, **kwargs: Any) -> None:
    services.announce_result(state)
