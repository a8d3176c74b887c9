from django.apps import AppConfig


class TournamentsConfig(AppConfig):
    name = "games.features.tournaments"

    def ready(self) -> None:
        from games.features.tournaments import receivers  # noqa: F401
