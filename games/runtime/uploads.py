"""The one way in which the site reads a file or a pasted text. docs/workers.md has the caps."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.utils.translation import gettext_lazy as _

from games.runtime import refusals
from games.workers import Busy, confined

T = TypeVar("T")


class TooCostly(refusals.Malformed):
    detail = _("That takes too much time or memory to read. Send a smaller or plainer file.")


def read(reader: Callable[..., T], *args: Any) -> T:
    """`reader(*args)`, away from this process. Raises what it does, `TooCostly` or `TooFast`."""
    try:
        return confined.call(reader, *args)
    except confined.TooCostly:
        raise TooCostly from None
    except Busy:
        raise refusals.TooFast from None
