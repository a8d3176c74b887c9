from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from games.api.root import api
from games.features import declared

for router in declared("api", "ROUTERS"):
    api.add_router("", router)

script_strings = cache_control(max_age=600)(JavaScriptCatalog.as_view(packages=["games"]))

urlpatterns = [
    path("", include("games.web.urls")),
    *declared("urls", "urlpatterns"),
    path("api/v1/", api.urls),
    path("strings.js", script_strings, name="script-strings"),
    # One sign-in page, so one limit on attempts.
    path("admin/login/", RedirectView.as_view(pattern_name="login", query_string=True)),
    path("admin/", admin.site.urls),
]

handler403 = "games.web.errors.forbidden"
handler404 = "games.web.errors.not_found"
handler500 = "games.web.errors.server_error"
