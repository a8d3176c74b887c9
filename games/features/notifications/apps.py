from django.apps import AppConfig


class NotificationsConfig(AppConfig):
    name = "games.features.notifications"

    def ready(self) -> None:
        from games.features.notifications import receivers  # noqa: F401
