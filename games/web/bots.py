"""An account's API tokens, and making it a bot."""

import time

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import get_random_string, salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from games.names import tidy_name
from games.runtime import refusals
from games.services import bots, tokens
from games.web.visitors import account_required, player, shareable_url

USED_FORMS = "token_forms"
SECOND_TAP_SECONDS = 10


class TokenForm(forms.Form):
    label = forms.CharField(label=_("What is it for?"), max_length=60, required=False)


@account_required
@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    """A new secret is shown in the answer to its POST, so that no session or address holds it."""
    user, secret = player(request), ""
    form = TokenForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        secret = _issue_once(request, tidy_name(form.cleaned_data["label"])[:60])
        if not secret:
            messages.info(request, _("That form has already made its token."))
            return redirect("tokens")
        form = TokenForm()
    context = {
        "form": form,
        "secret": secret,
        "once": get_random_string(16),
        "tokens": user.tokens.order_by("-pk"),
        "site": shareable_url(request, "/"),
    }
    return render(request, "accounts/tokens.html", context, status=422 if form.errors else 200)


@account_required
@require_POST
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    tokens.revoke(player(request), token_id)
    messages.success(request, _("That token no longer works."))
    return redirect("tokens")


@account_required
@require_POST
def become_bot(request: HttpRequest) -> HttpResponse:
    try:
        if "sure" not in request.POST:
            raise refusals.Malformed(_("Tick the box to show that you are sure."))
        bots.become_bot(player(request))
    except refusals.Refusal as refusal:
        messages.error(request, refusal.detail)
    return redirect("tokens")


def _issue_once(request: HttpRequest, label: str) -> str:
    """A form sent again makes no second token. A second tap still gets to see the first's."""
    user, once = player(request), request.POST.get("once", "")[:16]
    if not once:
        return tokens.issue(user, label)
    signed = salted_hmac(once, request.session.session_key or "", algorithm="sha256")
    secret, used = f"dx_{signed.hexdigest()[:43]}", request.session.get(USED_FORMS, {})
    if once in used:
        is_fresh = time.time() - used[once] < SECOND_TAP_SECONDS
        return secret if is_fresh and tokens.owner(f"Bearer {secret}") else ""
    request.session[USED_FORMS] = dict([*used.items(), (once, time.time())][-tokens.MAX_TOKENS :])
    return tokens.issue(user, label, secret)
