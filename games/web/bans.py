from typing import Any

from django.contrib import messages
from django.contrib.auth import SESSION_KEY
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.models import User
from games.web.visitors import from_htmx


class BanNoticeMiddleware(MiddlewareMixin):
    """Tells a player why they are no longer signed in, on the first page that they open."""

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        if request.method != "GET" or from_htmx(request) or not request.path.endswith("/"):
            return
        user_id = request.session.get(SESSION_KEY)
        if user_id and request.user.is_anonymous:
            if User.objects.filter(pk=user_id, is_active=False).exists():
                messages.error(request, _("The site’s staff have banned you, and signed you out."))
            request.session.flush()
