from django.apps import AppConfig


class ClassesConfig(AppConfig):
    name = "games.features.classes"

    def ready(self) -> None:
        from games.features.classes import receivers  # noqa: F401
