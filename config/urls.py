from django.contrib import admin
from django.urls import include, path, register_converter
from django.urls.converters import IntConverter
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from games.api.root import api
from games.features.classes.views.joining import address_for as class_address
from games.features.tournaments.views.front import address_for as tournament_address
from games.operations import views as operations
from games.web.play import enter_code


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # a longer number would overflow the database's integers


register_converter(IdConverter, "id")

api.add_router("", "games.features.ladder.api.router")
api.add_router("", "games.features.archive.api.router")
api.add_router("", "games.features.lobby.api.router")
api.add_router("", "games.features.tournaments.api.router")
api.add_router("", "games.features.classes.api.router")

script_strings = cache_control(max_age=600)(JavaScriptCatalog.as_view(packages=["games"]))

urlpatterns = [
    path("", include("games.web.urls")),
    path("", include("games.features.study.urls")),
    path("", include("games.features.archive.urls")),
    path("", include("games.features.ladder.urls")),
    path("", include("games.features.lobby.urls")),
    path("", include("games.features.notifications.urls")),
    path("", include("games.features.groups.urls")),
    path("", include("games.features.tournaments.urls")),
    path("", include("games.features.classes.urls")),
    path("", include("games.features.moderation.urls")),
    path("join/", enter_code, {"finders": [tournament_address, class_address]}, "enter-code"),
    path("api/v1/", api.urls),
    path("strings.js", script_strings, name="script-strings"),
    path("metrics", operations.metrics, name="metrics"),
    path("healthz", operations.healthz, name="healthz"),
    path("up", operations.up, name="up"),
    # One sign-in page, so one limit on attempts.
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", admin.site.urls),
]

handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler500 = "games.web.errors.server_error"
