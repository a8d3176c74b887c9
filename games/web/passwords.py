"""Changing and resetting a password, on Django's own views."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import views
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render
from django.urls import reverse_lazy
from django.utils.translation import gettext as _

from games.runtime import limits
from games.runtime.addresses import address_of
from games.runtime.refusals import TooFast
from games.services import mail, sign_outs


class ClosesOtherSessions:
    request: HttpRequest

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)  # type: ignore[misc]
        sign_outs.recheck_sockets(form.user)  # now that this session has its new hash
        messages.success(self.request, _("Your password is changed."))
        return response


class Change(ClosesOtherSessions, views.PasswordChangeView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("settings")

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        limits.SIGN_INS_FOR_NAME.spend(request.user.pk)
        return super().post(request, *args, **kwargs)


class Choose(ClosesOtherSessions, views.PasswordResetConfirmView):
    template_name = "accounts/password.html"
    success_url = reverse_lazy("login")


class Reset(views.PasswordResetView):
    template_name = "accounts/reset.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_ENABLED:
            return render(request, self.template_name)
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.RESET_MAILS.spend(address_of(self.request))
        address = form.cleaned_data["email"]
        with suppress(TooFast):  # a full mailbox is no business of the asker's
            limits.RESETS_FOR_MAILBOX.spend(address.lower())
            mail.post_reset_links(list(form.get_users(address)))
        return render(self.request, self.template_name, {"sent": True})
