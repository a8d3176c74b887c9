"""From a code, as people type it, to its page."""

from collections.abc import Callable
from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.runtime import refusals
from games.web.typed import code_in
from games.web.visitors import visible_match

# Features' own kinds of code: each is given what was typed, and returns an address or None.
finders: list[Callable[[HttpRequest, str], str | None]] = []


def address_for(request: HttpRequest, typed: str) -> str | None:
    # A match comes last, since an unknown match's code counts as a wrong guess.
    for find in finders:
        if address := find(request, typed):
            return address
    with suppress(refusals.UnknownMatch):
        return visible_match(request, code_in(typed, "/m/")).match.get_absolute_url()
    return None


@require_safe
def in_capitals(request: HttpRequest, code: str) -> HttpResponse:
    """A room shows its code in capitals with a space, and people put that in the address."""
    address = visible_match(request, code_in(code, "/m/")).match.get_absolute_url()
    return redirect(address + request.get_full_path().split("/", 3)[3])
