from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Doublecross"

    def ready(self) -> None:
        # Commands need the hub too: it passes their changes to running servers.
        from games.live import hub  # noqa: F401
        from games.web import converters  # noqa: F401

        _connect_features()
        # A signal, so that signing out of the admin counts as well.
        user_logged_out.connect(_close_sockets)


def _connect_features() -> None:
    from games.display import panels
    from games.features import declared
    from games.operations import audit
    from games.queries import people, sight
    from games.services import belongings, hooks, mail, ratings, standings
    from games.web import codes

    hooks.match_ended[:] = standings.credit_match, ratings.rate_match
    hooks.match_ended += declared("hooks", "MATCH_ENDED")
    hooks.turn_began[:] = [mail.announce_turn, *declared("hooks", "TURN_BEGAN")]
    hooks.match_began += declared("hooks", "MATCH_BEGAN")
    hooks.round_ended += declared("hooks", "ROUND_ENDED")
    hooks.invited += declared("hooks", "INVITED")
    hooks.time_lost += declared("hooks", "TIME_LOST")
    audit.checks += declared("hooks", "AUDITS")
    codes.finders += declared("hooks", "CODES")
    people.acquainted += declared("hooks", "ACQUAINTED")
    people.circles += declared("hooks", "CIRCLES")
    sight.audiences += declared("hooks", "AUDIENCES")
    sight.known_names += declared("hooks", "KNOWN_NAMES")
    hooks.user_withdraws += declared("hooks", "USER_WITHDRAWS")
    hooks.user_deleted += declared("hooks", "USER_DELETED")
    belongings.belongings += declared("hooks", "BELONGINGS")
    for place, panel in declared("hooks", "PANELS"):
        panels.places[place].append(panel)


def _close_sockets(request: Any, user: Any, **kwargs: Any) -> None:
    from games.services.accounts import close_session_sockets

    if user and request.session.session_key:
        close_session_sockets(user, request.session.session_key)
