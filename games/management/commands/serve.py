import socket
from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

import psutil
import segno
from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from games.management.base import OperatorCommand
from games.operations import occupancy
from games.operations.checkup import services
from games.operations.database import migrate
from games.runtime.addresses import is_loopback

EVERY_ADDRESS = ("0.0.0.0", "::")
VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "tun", "utun", "wg", "tailscale")


class Command(OperatorCommand):
    help = "Migrate, then serve pages, assets and sockets, and run the clocks."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other devices in")
        parser.add_argument("--port", type=int, default=8000)

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        if not 0 <= port <= 65_535:
            raise CommandError("A port is a number from 0 to 65535.")
        try:
            occupancy.serving.keep()
        except occupancy.Occupied:
            raise CommandError("A restore is under way. Start the site once it ends.") from None
        migrate()
        _set_deadlines()
        if settings.REDIS_URL and (mistake := services.redis_answers()):
            self.stderr.write(mistake)  # the site works without it, if more slowly
        shared = not _is_loopback(host)
        if shared and not settings.PUBLIC_URL:
            settings.ALLOWED_HOSTS = ["*"]  # phones may know this machine by any name

        # Importing Daphne installs its event loop, which other commands can do without.
        from config.asgi import application, start_background
        from config.server import Server

        def ready(bound_port: int) -> None:
            name = _network_address() if host in EVERY_ADDRESS else host
            address = f"http://{f'[{name}]' if ':' in name else name}:{bound_port}"
            address = settings.PUBLISHED_URL or address  # a container's own reaches nobody
            settings.SITE_URL = settings.PUBLIC_URL or address
            start_background()
            self._announce(address, shared)

        server = Server(application, "127.0.0.1" if host == "localhost" else host, port, ready)
        server.run()
        if server.failure:
            raise CommandError(f"{server.failure} Choose another address with --host or --port.")

    def _announce(self, address: str, shared: bool) -> None:
        self.stdout.write(f"Doublecross is at {address}/")
        if settings.PUBLIC_URL:
            self.stdout.write(f"Its public address is {settings.PUBLIC_URL}/")
        if shared and not is_loopback(settings.SITE_URL):
            self.stdout.write("Scan this with a phone on the same network:")
            can_draw = "utf" in (self.stdout.encoding or "").lower()
            segno.make(f"{settings.SITE_URL}/").terminal(self.stdout._out, 2, compact=can_draw)
        self.stdout.write(f"Data is in {settings.DATA_DIR}. Stop with Ctrl+C.")
        self.stdout.flush()


def _set_deadlines() -> None:
    if connection.vendor == "postgresql":
        connection.settings_dict["OPTIONS"]["pool"]["connection_class"].has_deadlines = True
        connection.close_pool()  # type: ignore[attr-defined]


def _is_loopback(host: str) -> bool:
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _network_address() -> str:
    """This machine's likeliest address on a home or school network."""
    working = {name for name, link in psutil.net_if_stats().items() if link.isup}
    found = [
        (
            name.startswith(VIRTUAL_INTERFACES),
            not entry.address.startswith("192.168."),
            entry.address,
        )
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET and not _is_loopback(entry.address)
    ]
    return min(found)[-1] if found else "127.0.0.1"
