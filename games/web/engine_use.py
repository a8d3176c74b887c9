"""Counting a visitor's questions to the engine."""

from django.http import HttpRequest

from games import limits
from games.addresses import address_of


def count_question(request: HttpRequest) -> None:
    """Those who are no users yet go by their CSRF cookie, so that a class shares no limit."""
    limits.ENGINE_REQUESTS.spend(request.user.pk or request.META.get("CSRF_COOKIE"))
    limits.ENGINE_FROM_ADDRESS.spend(address_of(request))
