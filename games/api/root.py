"""The API's routers, and one shape for every error."""

import json
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, JsonResponse
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser

from games.api import accounts, history, matches, players, stream
from games.api.access import MAX_BODY_BYTES
from games.api.description import DescribedAPI
from games.runtime import refusals, trouble


def _most_bytes(request: HttpRequest) -> int:
    return getattr(request, "most_bytes", MAX_BODY_BYTES)


class BoundedParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        if len(request.body) > _most_bytes(request):
            raise RequestDataTooBig
        return json.loads(request.body)


api = DescribedAPI(
    title="Doublecross",
    version="1",
    description='Every error is {"error": "stable_code", "detail": "A sentence."}.',
    urls_namespace="api",
    docs_url=None,
    parser=BoundedParser(),
)
api.add_router("", players.router)
api.add_router("", matches.router)
api.add_router("", accounts.router)
api.add_router("", history.router)
api.add_router("", stream.router)


@api.exception_handler(refusals.Refusal)
def refused(_request: HttpRequest, refusal: refusals.Refusal) -> JsonResponse:
    body = {"error": refusal.code, "detail": str(refusal.detail)}
    response = JsonResponse(body, status=refusal.status)
    if refusal.status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if isinstance(refusal, refusals.TooFast):
        response["Retry-After"] = refusal.retry_after
    return response


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: ValidationError) -> JsonResponse:
    first = error.errors[0]
    return refused(request, refusals.Malformed(f"{first['loc'][-1]}: {first['msg']}."))


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, _error: HttpError) -> JsonResponse:
    detail = f"The body must be a JSON object of at most {_most_bytes(request) // 1024} KB."
    return refused(request, refusals.Malformed(detail))


@api.exception_handler(OperationalError)
@api.exception_handler(InterfaceError)
def unavailable(request: HttpRequest, error: Exception) -> JsonResponse:
    return refused(request, trouble.note(error))
