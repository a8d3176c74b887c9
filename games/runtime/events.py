"""News of committed writes. Services publish; the live layer and the referee listen."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

Event = dict[str, Any]
Listener = Callable[[str, Event], None]

listeners: list[Listener] = []

# Matches between people opening and ending, and players coming and going.
LOBBY = "lobby"
MATCH = "match:"
ONLINE = "online:"


def match_topic(code: str) -> str:
    return MATCH + code


def user_topic(user_id: int) -> str:
    return f"user:{user_id}"


def online_topic(user_id: int) -> str:
    return f"{ONLINE}{user_id}"


def publish(topic: str, event: Event) -> None:
    """Tell listeners once the transaction commits. A listener's failure undoes nothing."""

    def tell() -> None:
        for listener in listeners:
            listener(topic, event)

    transaction.on_commit(tell, robust=True)
