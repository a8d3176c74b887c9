"""Where push may be sent. A browser names the address, so an open list would reach anything."""

import re

from django.conf import settings

# Chrome and its relatives, Chromium itself, Firefox, Safari and Edge.
KNOWN_HOSTS = (
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
)
# Stricter than a URL parser, so that no two readers can disagree about the host.
_ADDRESS = re.compile(r"(?P<origin>https?://[a-z0-9.-]+(:[0-9]{1,5})?)/[!$-\[\]-~]*")


def is_allowed(endpoint: str) -> bool:
    """A listed host means HTTPS on its usual port. The operator may list a whole origin instead."""
    found = _ADDRESS.fullmatch(endpoint)
    listed = (*KNOWN_HOSTS, *settings.PUSH_HOSTS)
    return bool(found and any(_pattern(entry).fullmatch(found["origin"]) for entry in listed))


def _pattern(entry: str) -> re.Pattern[str]:
    origin = entry.strip().lower().rstrip("/")
    origin = origin if "://" in origin else f"https://{origin}"
    return re.compile(re.escape(origin).replace(r"\*", "[a-z0-9-]+"))
