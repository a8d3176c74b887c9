"""Saying what went wrong, as a page, a fragment or JSON."""

import logging
import sys
from typing import Any

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from games.api.root import refused
from games.live.fragments import notice
from games.runtime import refusals, trouble
from games.web.accounts import is_second_entry
from games.web.proxies import why_form_failed
from games.web.visitors import came_from, from_htmx, next_url

logger = logging.getLogger(__name__)


def refusal_response(request: HttpRequest, refusal: refusals.Refusal) -> HttpResponse:
    if request.path.startswith("/api/v1/"):
        return refused(request, refusal)
    if from_htmx(request):  # htmx swaps nothing in from an error status
        return HttpResponse(notice(refusal), headers={"HX-Reswap": "none"})
    context: dict[str, object] = {"refusal": refusal, "heading": _heading(refusal.status)}
    if refusal.status >= 500:  # without the request, so that the page needs no database
        return HttpResponse(render_to_string("error.html", context), status=refusal.status)
    context["page_address"] = came_from(request) if request.method == "POST" else ""
    response = render(request, "error.html", context, status=refusal.status)
    if isinstance(refusal, refusals.TooFast):
        response["Retry-After"] = refusal.retry_after
    return response


def _heading(status: int) -> str:
    if status >= 500:
        return _("Trouble on our side")
    headings = {403: _("This is not open to you"), 404: _("Not found"), 429: _("One moment")}
    return headings.get(status, _("That did not work"))


class RefusalMiddleware(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: Any) -> HttpResponse | None:
        # PostgreSQL cannot even search for a NUL.
        if "\0" in request.path or "%00" in request.META.get("QUERY_STRING", ""):
            return refusal_response(request, refusals.NotFound())
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, OperationalError | InterfaceError):
            error = trouble.note(error)
        elif refusal := refusals.data_refusal(error):
            # A bug can look the same. The error's own words may hold a user's text.
            route = request.resolver_match and request.resolver_match.view_name
            logger.warning("Refused %s after %s", route, type(error).__qualname__)
            error = refusal
        return refusal_response(request, error) if isinstance(error, refusals.Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        explained = refusal_response(request, refusals.WrongMethod())
        explained["Allow"] = response.get("Allow", "")
        return explained


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, refusals.NotFound())


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal_response(request, refusals.Forbidden())


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    if is_second_entry(request):
        return redirect(next_url(request))
    detail = _("That page was out of date, or cookies are off. Go back, reload it and try again.")
    response = refusal_response(
        request, refusals.Forbidden(why_form_failed(request, reason) or detail)
    )
    response.status_code = 403
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    error = sys.exception()  # from a middleware, such as a session that could not be saved
    if isinstance(error, OperationalError | InterfaceError):
        return refusal_response(request, trouble.note(error))
    return refusal_response(request, refusals.Broken())
