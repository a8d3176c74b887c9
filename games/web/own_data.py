"""Downloading your matches, and deleting your account or your guest."""

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from games.models import User
from games.services import removal
from games.web.account_forms import SignInForm
from games.web.accounts import knows_password
from games.web.visitors import known_user


class DeleteForm(forms.Form):
    password = SignInForm.base_fields["password"]
    sure = forms.BooleanField(label=_("I understand that this cannot be undone"))

    def __init__(self, user: User | None, data: dict | None = None) -> None:
        super().__init__(data, label_suffix="")
        if user and user.is_guest:
            del self.fields["password"]


@require_safe
@never_cache
def page(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/own_data.html", {"form": DeleteForm(known_user(request))})


@sensitive_post_parameters()
@require_POST
def delete(request: HttpRequest) -> HttpResponse:
    user = known_user(request)
    if user is None:
        return redirect("own-data")
    form = DeleteForm(user, request.POST)
    if form.is_valid() and not user.is_guest:
        knows_password(request, form)
    if not form.is_valid():
        context = {"form": form, "page_address": reverse("own-data")}
        return render(request, "accounts/own_data.html", context, status=422)
    removal.delete_user(user)
    logout(request)
    messages.success(request, _("Your data has been deleted."))
    return redirect("home")
