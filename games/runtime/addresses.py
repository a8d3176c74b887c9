"""Which address a request is counted against, and which addresses reach other devices."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest


def client_address(peer: str, forwarded_for: str) -> str:
    """X-Forwarded-For is believed only from a nearby proxy, on a site set up behind one."""
    try:
        address = ip_address(peer)
        if settings.PUBLIC_URL and forwarded_for and _is_nearby(address):
            address = ip_address(forwarded_for.rpartition(",")[2].strip())
    except ValueError:
        return peer
    if isinstance(address, IPv6Address):  # one subscriber holds a whole /64
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return str(address)


def _is_nearby(address: IPv4Address | IPv6Address) -> bool:
    """Private, or in 100.64.0.0/10, where Tailscale and some hosts put their proxies."""
    return not (getattr(address, "ipv4_mapped", None) or address).is_global


def address_of(request: HttpRequest) -> str:
    return client_address(
        request.META.get("REMOTE_ADDR", ""), request.META.get("HTTP_X_FORWARDED_FOR", "")
    )


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1", "0.0.0.0")


def is_from_this_machine(request: HttpRequest) -> bool:
    """Not so through a port that is forwarded into a container or a virtual machine."""
    return request.META.get("REMOTE_ADDR") in ("127.0.0.1", "::1", "::ffff:127.0.0.1")
