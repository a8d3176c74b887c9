"""Playing the same people again, and finding others by name."""

from contextlib import suppress
from itertools import chain, islice
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django.views.decorators.vary import vary_on_headers

from games.features.lobby import people, services
from games.models import User
from games.queries.people import named_account
from games.queries.presence import online_among
from games.runtime import events, refusals
from games.web.play import once
from games.web.typed import MAX_TYPED, whole_number
from games.web.visitors import from_htmx, known_user, player, visible_match


def last_played_context(user: User | None, up_to: int | None = None) -> dict[str, Any]:
    companies = list(islice(people.last_played(user, up_to), people.MOST_SHOWN)) if user else []
    users = people.in_sight_of(user, {other for company in companies for other in company.users})
    return {
        "companies": companies,
        "online": online_among(users),
        "topics": sorted(events.online_topic(it.pk) for it in users),
    }


@require_safe
@never_cache
def last_played(request: HttpRequest) -> HttpResponse:
    """The page says which match it knew of last, so that nobody changes places on it."""
    up_to = whole_number(request.GET, "up_to", None)
    context = last_played_context(known_user(request), up_to)
    return render(request, "lobby/last_played.html", context)


@require_POST
def again(request: HttpRequest, code: str) -> HttpResponse:
    state = visible_match(request, code)
    state.require_seat(request.user.pk)
    user = player(request)
    return redirect(once(request, user, lambda: services.call_again(user, state)).match)


@require_safe
@never_cache
@vary_on_headers("HX-Request")
def find(request: HttpRequest) -> HttpResponse:
    """A whole name, sent as a form, leads straight to its profile."""
    typed, user = request.GET.get("name", "")[:MAX_TYPED].strip(), known_user(request)
    found = people.find(typed, user) if typed else []
    with suppress(refusals.NotFound):
        exact = named_account(typed, request.user.pk)
        if not from_htmx(request):
            return redirect(exact)
        found = list(dict.fromkeys([exact, *found]))
    met = list(islice(people.last_played(user, typed=typed), people.MOST_FOUND)) if user else []
    known = [company.users for company in met]
    context = {
        "name": typed,
        "companies": met,
        "found": [account for account in found if (account,) not in known],
        "online": online_among(people.in_sight_of(user, {*found, *chain(*known)})),
    }
    return render(request, f"lobby/{'found' if from_htmx(request) else 'find'}.html", context)
