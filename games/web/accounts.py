"""Signing up and in, and an account's own settings."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters

from games.models import User
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.services import accounts
from games.web.account_forms import MailForm, SignInForm, SignUpForm
from games.web.home import REMEMBERED
from games.web.visitors import account_required, known_user, next_url, player


@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGNUP_OPEN:
        raise refusals.Forbidden(_("Sign-up is closed on this site. You can play as a guest."))
    guest, status = known_user(request), 200
    if guest and not guest.is_guest:
        return redirect(next_url(request))
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        typed = (form.cleaned_data[name] for name in ("username", "password1", "email"))
        try:
            return _enter(request, accounts.sign_up(address_of(request), guest, *typed), guest)
        except refusals.Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
    context = {"form": form, "next": next_url(request)}
    return render(request, "accounts/signup.html", context, status=status)


@sensitive_post_parameters()
@never_cache
def sign_in(request: HttpRequest) -> HttpResponse:
    form = SignInForm(request.POST if request.method == "POST" else None, label_suffix="")
    status = 200
    if form.is_valid():
        try:
            account = accounts.check_password(request, *form.cleaned_data.values())
        except (refusals.BadCredentials, refusals.TooFast) as refusal:
            form.add_error(None, refusal.detail)
            status = 429 if isinstance(refusal, refusals.TooFast) else 200
        else:
            before = known_user(request)
            if before and before.is_guest:
                accounts.adopt_guest(before, account)
            return _enter(request, account, before)
    context = {"form": form, "next": next_url(request)}
    return render(request, "accounts/login.html", context, status=status)


@never_cache
def guest_name(request: HttpRequest) -> HttpResponse:
    user, error = known_user(request), None
    if user and not user.is_guest:
        return redirect("settings")
    name = request.POST.get("name", user.name if user else "")
    if request.method == "POST":
        try:
            accounts.name_guest(player(request), name)
            return redirect(next_url(request))
        except refusals.Malformed as refusal:
            error = refusal.detail
    context = {"name": name, "name_error": error, "next": next_url(request)}
    return render(request, "accounts/name.html", context)


@account_required
@never_cache
def own_settings(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = MailForm(data, instance=player(request), label_suffix="")
    if form.is_valid():
        accounts.set_mail(player(request), **form.cleaned_data)
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


def _enter(request: HttpRequest, account: User, before: User | None) -> HttpResponse:
    remembered = request.session.get(REMEMBERED)
    login(request, account)
    request.session[REMEMBERED] = remembered or {}
    if before:
        accounts.recheck_sockets(before)
    return redirect(next_url(request))
