"""A guest takes their seat to another device."""

from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.runtime import refusals
from games.services import guests, handover, sign_outs
from games.web.visitors import known_user, player, shareable_url, visible_match


@require_POST
def link(request: HttpRequest, code: str) -> HttpResponse:
    visible_match(request, code).require_seat(request.user.pk)
    path = reverse("handover", args=[handover.issue(player(request), code)])
    context = {"link": shareable_url(request, path), "minutes": handover.LIFETIME.seconds // 60}
    return render(request, "match/handover_link.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def arrive(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link changes nothing, since chat apps open links to preview them."""
    (guest, code), before = handover.read(token), known_user(request)
    if before == guest:
        return redirect("match", code)
    if before and not before.is_guest:
        raise refusals.Forbidden(_("This browser is signed in. Sign out, and open the link again."))
    if request.method != "POST":
        return render(request, "match/handover.html", {"guest": guest})
    handover.spend(guest)
    if before:
        guests.adopt_guest(before, guest)
    login(request, guest)
    if before:
        sign_outs.recheck_sockets(before)
    return redirect("match", code)
