"""Signing up and in, and an account's own settings."""

from contextlib import suppress

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST

from games.models import User
from games.names import MAX_NAME, name_key
from games.runtime import limits, refusals
from games.runtime.addresses import address_of
from games.services import accounts, guests, presence, sign_outs
from games.web import language
from games.web.account_forms import MailForm, RenameForm, SignInForm, SignUpForm
from games.web.play_form import SESSION_KEYS
from games.web.visitors import account_required, from_htmx, known_user, next_url, player


@sensitive_post_parameters()
@never_cache
def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGNUP_OPEN:
        return render(request, "accounts/closed.html", status=403)
    guest, status = known_user(request), 200
    if guest and not guest.is_guest:
        return redirect(next_url(request))
    is_repeat = request.method == "POST" and _was_just_sent(request)
    form = SignUpForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        typed = (form.cleaned_data[name] for name in ("username", "password1", "email"))
        try:
            return _enter(request, accounts.sign_up(address_of(request), guest, *typed), guest)
        except refusals.Refusal as refusal:
            form.add_error(None, refusal.detail)
            status = refusal.status
    if is_repeat and (account := _just_signed_up(request)):
        return _enter(request, account, guest)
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
            return _enter(request, account, known_user(request))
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
            guests.name_guest(player(request), name)
            return redirect(next_url(request))
        except refusals.Malformed as refusal:
            error = refusal.detail
    context = {"name": name, "name_error": error, "next": next_url(request)}
    return render(request, "accounts/name.html", context)


@account_required
@sensitive_post_parameters()
@never_cache
def own_settings(request: HttpRequest) -> HttpResponse:
    data = request.POST if request.method == "POST" else None
    form = MailForm(data, instance=player(request), label_suffix="")
    if form.is_valid() and ("email" not in form.changed_data or knows_password(request, form)):
        chosen = form.cleaned_data
        accounts.set_mail(player(request), chosen["email"], chosen["email_on_turn"])
        language.remember(request)
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "accounts/settings.html", {"form": form})


@account_required
@sensitive_post_parameters()
@never_cache
def rename(request: HttpRequest) -> HttpResponse:
    user, data = player(request), request.POST if request.method == "POST" else None
    form = RenameForm(data, initial={"username": user.username}, label_suffix="")
    if form.is_valid() and knows_password(request, form):
        try:
            accounts.change_name(user, form.cleaned_data["username"])
        except refusals.Malformed as refusal:
            form.add_error("username", refusal.detail)
        except refusals.TooFast:
            form.add_error("username", _("You have changed your name enough for one day."))
        else:
            messages.success(request, _("You are now %(name)s.") % {"name": user.name})
            return redirect("settings")
    return render(request, "accounts/rename.html", {"form": form})


@require_POST
def appear_online(request: HttpRequest) -> HttpResponse:
    if user := known_user(request):
        presence.set_hidden(user, "online" not in request.POST)
    return HttpResponse(status=204) if from_htmx(request) else redirect(next_url(request))


def knows_password(request: HttpRequest, form: BaseForm) -> bool:
    """Whether the form's `password` is the visitor's own. If not, the form says so."""
    if not (password := form.cleaned_data["password"]):
        form.add_error("password", _("Give your password to make this change."))
        return False
    try:
        accounts.check_password(request, player(request).username, password)
    except refusals.BadCredentials:
        form.add_error("password", _("That is not your password."))
    return not form.errors


def is_second_entry(request: HttpRequest) -> bool:
    """Whether this repeats the form that has just signed the visitor up or in."""
    user = known_user(request) if request.path in (reverse("signup"), reverse("login")) else None
    return user is not None and user.name_key == name_key(request.POST.get("username", ""))


def _was_just_sent(request: HttpRequest) -> bool:
    """Whether this browser asked for this name a moment ago."""
    if browser := request.META.get("CSRF_COOKIE"):
        return limits.is_repeat(browser, request.POST.get("username", "")[:MAX_NAME])
    return False


def _just_signed_up(request: HttpRequest) -> User | None:
    """The account that the first of two taps made. The browser dropped that tap's answer."""
    name, password = (request.POST.get(field, "") for field in ("username", "password1"))
    if account := User.objects.named(name):
        with suppress(refusals.BadCredentials, refusals.TooFast):
            return accounts.check_password(request, account.username, password)
    return None


def _enter(request: HttpRequest, account: User, before: User | None) -> HttpResponse:
    if before and before.is_guest and before != account:
        guests.adopt_guest(before, account)
    # They hold the names typed for a match on one device, so another account's stay behind.
    is_same_person = before is None or before.is_guest
    remembered = {key: request.session.get(key, {}) for key in SESSION_KEYS.values()}
    login(request, account)
    language.remember(request)
    request.session.update(remembered if is_same_person else {key: {} for key in remembered})
    if before:
        sign_outs.recheck_sockets(before)
    return redirect(next_url(request))
