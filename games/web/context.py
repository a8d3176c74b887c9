from typing import Any

from django.conf import settings
from django.http import HttpRequest


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "signup_open": settings.SIGNUP_OPEN,
        "mail_enabled": settings.MAIL_ENABLED,
        "in_container": bool(settings.PUBLISHED_URL),
    }
