"""The service worker, and the page that it shows when the site cannot be reached."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

ASSETS = ("css/offline.css", "js/notifications/offline.js")


@require_safe
@cache_control(no_cache=True)
def worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, whose pages it looks after. It changes with the assets and language."""
    site = {
        "page": f"{reverse('offline')}?{get_language()}",
        "assets": [static(name) for name in ASSETS],
        "icon": static("icons/icon-192.png"),
        "state": reverse("push-state"),
        "subscribe": reverse("subscribe"),
    }
    code = json.dumps(static("js/notifications/worker.js"))
    script = f"self.site = {json.dumps(site)};\nimportScripts({code});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
@cache_control(no_cache=True)
def page(request: HttpRequest) -> HttpResponse:
    """Without the request: it is kept on the device, and must say nothing of who was signed in."""
    context = {"site_name": settings.SITE_NAME}
    return HttpResponse(render_to_string("notifications/offline.html", context))
