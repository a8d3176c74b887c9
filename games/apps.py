from typing import Any

from django.apps import AppConfig
from django.contrib.auth.signals import user_logged_out


class GamesConfig(AppConfig):
    name = "games"
    verbose_name = "Doublecross"

    def ready(self) -> None:
        # Commands need the hub too: it passes their changes to running servers.
        from games.live import hub  # noqa: F401

        # A signal, so that signing out of the admin counts as well.
        user_logged_out.connect(_close_sockets)


def _close_sockets(request: Any, user: Any, **kwargs: Any) -> None:
    from games.services.sign_outs import close_session_sockets

    if user and request.session.session_key:
        close_session_sockets(user, request.session.session_key)
