"""Printing cards, signing in with one, and giving it up for a password."""

from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_http_methods, require_safe

from games.features.classes.models import Card
from games.features.classes.queries.members import pupils_of
from games.features.classes.services import pupils
from games.features.classes.views.access import as_teacher
from games.features.classes.views.forms import ClaimForm
from games.features.groups.models import Member
from games.runtime import limits, refusals
from games.runtime.addresses import address_of
from games.services import sign_outs
from games.web import language, sessions
from games.web.typed import whole_number
from games.web.visitors import account_required, known_user, player, shareable_url


def printed(request: HttpRequest, members: list[Member]) -> list[dict[str, object]]:
    """What each card says."""
    return [
        {
            "pupil": member,
            "link": shareable_url(request, card.get_absolute_url()),
            "secret": card.secret,
            "code": " ".join(card.secret[at : at + 4] for at in range(0, 16, 4)).upper(),
            "site": shareable_url(request, reverse("home")).partition("//")[2].rstrip("/"),
        }
        for member in members
        if (card := getattr(member, "card", None))
    ]


@require_safe
@never_cache
def sheet(request: HttpRequest, code: str) -> HttpResponse:
    """`skip` leaves out so many from the top, as after adding some."""
    classroom = as_teacher(request, code).group.classroom
    members = pupils_of(classroom)[whole_number(request.GET, "skip", 0) :]
    context = {"classroom": classroom, "cards": printed(request, members)}
    return render(request, "classes/cards.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def sign_in(request: HttpRequest, secret: str) -> HttpResponse:
    """A school's computers are shared, so a guest's matches there do not go to the pupil.

    A secret is too long to guess. So wrong ones are counted, but never shut out a right one.
    """
    card = Card.objects.filter(secret=secret).select_related("user").first()
    if card is None:
        limits.UNKNOWN_CODES.spend(address_of(request))
        raise refusals.NotFound(_("This card no longer works. Ask your teacher for a new one."))
    if not card.user.is_active:
        raise refusals.Banned
    before = known_user(request)
    if request.method != "POST":
        context = {"pupil": card.user, "place": card.member}
        return render(request, "classes/sign_in.html", context)
    login(request, card.user)
    sessions.set_shared(request, "own_device" not in request.POST)
    language.remember(request)
    if before and before.pk != card.user_id:
        sign_outs.recheck_sockets(before)
    return redirect("home")


@account_required
@sensitive_post_parameters()
@never_cache
def claim(request: HttpRequest) -> HttpResponse:
    user = player(request)
    if not Card.objects.filter(user=user, released=True).exists():
        return redirect("settings")
    form = ClaimForm(user, request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            pupils.claim(user, form.cleaned_data["username"], form.cleaned_data["new_password1"])
        except refusals.Malformed as refusal:
            form.add_error("username", refusal.detail)
        else:
            update_session_auth_hash(request, user)
            messages.success(request, _("The account is yours. From now on, use your password."))
            return redirect("home")
    return render(request, "classes/claim.html", {"form": form}, status=422 if form.errors else 200)
