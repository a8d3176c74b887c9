"""`manage.py`, with the part that VARIANT names put back to the stock way."""

import gc
import os
import sys
import time
from typing import Any

import django
import psycopg
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.db import connection

from config.cli import main


def handler() -> None:
    from config import pages

    settings.DATABASES["default"]["CONN_MAX_AGE"] = 0  # as Django asks under ASGI
    pages.Pages = ASGIHandler  # type: ignore[assignment, misc]


def querysets() -> None:
    from games.models import Match, prepared
    from games.queries import state

    def rows(code: str) -> list[Any]:
        match = Match.objects.get(code=code)
        seats = {seat.number: seat for seat in match.seats.all()}
        round_ = match.rounds.filter(number=match.round_number).first()
        return [match, seats.get(0), seats.get(1), round_]

    vars(state._STATE)["first"] = rows
    vars(prepared)["insert"] = lambda row: row.save()
    vars(prepared)["update"] = lambda row, *names: row.save(update_fields=names)


def plain_connection() -> None:
    options = connection.settings_dict["OPTIONS"]
    del options["server_side_binding"], options["prepare_threshold"]
    options["pool"]["connection_class"] = psycopg.Connection


def unbounded() -> None:
    from config import server

    vars(server).update(BoundedRequest=server.WebRequest, BoundedSocket=server.WebSocketProtocol)


def usual_collector() -> None:
    vars(gc).update(freeze=lambda: None, set_threshold=lambda *_: None)


def usual_interval() -> None:
    vars(sys).update(setswitchinterval=lambda _: None)


def log_collections() -> None:
    began = 0.0

    def note(phase: str, _info: object) -> None:
        nonlocal began
        if phase == "start":
            began = time.thread_time()
        else:
            os.write(1, b"collection %f\n" % (time.thread_time() - began))

    gc.callbacks.append(note)


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    django.setup()
    if name := os.environ.get("VARIANT"):
        globals()[name]()
    log_collections()
    main()
