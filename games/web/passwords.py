"""Changing and resetting a password, on Django's own views."""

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
from games.services import accounts


class ClosesOtherSessions:
    request: HttpRequest

    def form_valid(self, form: Any) -> HttpResponse:
        response: HttpResponse = super().form_valid(form)  # type: ignore[misc]
        accounts.recheck_sockets(form.user)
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
    email_template_name = "mail/reset.txt"
    subject_template_name = "mail/reset_subject.txt"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        if not settings.MAIL_ENABLED:
            return render(request, self.template_name)
        self.extra_email_context = {"site_url": settings.SITE_URL}
        return super().dispatch(request, *args, **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        limits.RESET_MAILS.spend(address_of(self.request))
        super().form_valid(form)
        return render(self.request, self.template_name, {"sent": True})

    def get_success_url(self) -> str:
        return self.request.path
