"""Django's side of the ASGI application."""

import codecs
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import sync_to_async
from django.core.exceptions import BadRequest, RequestAborted
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_started
from django.http import HttpRequest, HttpResponseBadRequest, HttpResponseBase

from games.api.root import refused
from games.runtime.addresses import address_of
from games.runtime.admission import admitted
from games.runtime.refusals import TooFast

UNREADABLE_TYPE = "The Content-Type header cannot be read.\n"
# Threads are made only as needed. Many can be waiting for the engine at once.
_threads = ThreadPoolExecutor(512, "page")


class Pages(ASGIHandler):
    """Answers a request in one visit to a kept thread.

    Django's own handler starts a thread and a database connection for each request, and crosses
    between threads twice for each middleware. That costs more than most pages do.
    """

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._answer_in_thread = sync_to_async(
            self._answer, thread_sensitive=False, executor=_threads
        )

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            body = await self.read_body(receive)
        except RequestAborted:
            return
        with body:
            request, unreadable = self.create_request(scope, body)
            response = await self._answer_in_turn(request) if request else unreadable
        assert response is not None
        await self.send_response(response, send)

    def create_request(self, scope: Any, body_file: Any) -> Any:
        try:
            request, unreadable = super().create_request(scope, body_file)
        except (BadRequest, LookupError, ValueError):  # an unknown encoding in Content-Type
            return None, HttpResponseBadRequest(UNREADABLE_TYPE, content_type="text/plain")
        if request and request.encoding and not _is_text_encoding(request.encoding):
            request.encoding = "utf-8"
        return request, unreadable

    async def _answer_in_turn(self, request: HttpRequest) -> HttpResponseBase:
        try:
            async with admitted(address_of(request)):
                return await self._answer_in_thread(request)
        except TooFast as refusal:
            return refused(request, refusal)

    def _answer(self, request: HttpRequest) -> HttpResponseBase:
        request_started.send(type(self))
        response = self.get_response(request)
        response.close()  # here, since it is this thread's database connection that it gives back
        return response


def _is_text_encoding(name: str) -> bool:
    """Python also has codecs such as hex, which fails, and punycode, which takes minutes."""
    return codecs.lookup(name).name.startswith(("utf-8", "ascii", "iso8859", "cp125"))
