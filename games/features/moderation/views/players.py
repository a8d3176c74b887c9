"""Moderation as players meet it: reporting, being told of a new name, and whom to write to."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.features.moderation import services
from games.features.moderation.models import MAX_NOTE, Reason
from games.models import User
from games.queries.people import named_account
from games.runtime import refusals
from games.runtime.addresses import address_of
from games.web.option_forms import ONE_BELOW_ANOTHER
from games.web.visitors import known_user, next_url, player, visible_match

# Whom a visitor may report, each with the name that they saw.
Suspects = list[tuple[User, str]]


class ReportForm(forms.Form):
    player = forms.TypedChoiceField(
        label=_("Player"), coerce=int, initial=0, widget=ONE_BELOW_ANOTHER
    )
    reason = forms.ChoiceField(
        label=_("What is wrong?"), choices=Reason.choices, widget=ONE_BELOW_ANOTHER
    )
    note = forms.CharField(
        label=_("Anything that staff should know (optional)"),
        max_length=MAX_NOTE,
        required=False,
        widget=forms.Textarea({"rows": 3}),
    )

    def __init__(self, suspects: Suspects, data: dict | None) -> None:
        super().__init__(data, label_suffix="")
        choices = [(index, name) for index, (_user, name) in enumerate(suspects)]
        self.fields["player"].choices = choices  # type: ignore[attr-defined]
        if len(suspects) == 1:
            del self.fields["player"]


@require_http_methods(["GET", "HEAD", "POST"])
def of_account(request: HttpRequest, name: str) -> HttpResponse:
    account = named_account(name, request.user.pk)
    return _page(request, [(account, account.name)], account.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def of_opponent(request: HttpRequest, code: str) -> HttpResponse:
    """The way to report a guest, who has no profile."""
    state = visible_match(request, code).with_users()
    suspects = [(seat.user, seat.label) for seat in state.taken if seat.user]
    return _page(request, suspects, state.match.get_absolute_url(), state.match.code)


def _page(request: HttpRequest, suspects: Suspects, back: str, code: str = "") -> HttpResponse:
    suspects = [(user, name) for user, name in suspects if user.pk != request.user.pk]
    if not suspects:
        raise refusals.NotFound(_("There is nobody else here to report."))
    form = ReportForm(suspects, request.POST if request.method == "POST" else None)
    if form.is_valid():
        chosen = form.cleaned_data
        user, _name = suspects[chosen.get("player", 0)]
        why = chosen["reason"], chosen["note"]
        services.report(player(request), user, *why, code, address_of(request))
        messages.success(request, _("Thank you. The site’s staff will look at it."))
        return redirect(back)
    context = {"form": form, "name": suspects[0][1] if len(suspects) == 1 else ""}
    return render(request, "moderation/report.html", context, status=422 if form.errors else 200)


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    own_words = settings.DATA_DIR / "privacy.txt"
    context = {
        "contact": settings.CONTACT,
        "backups": settings.DAILY_BACKUPS,
        "own_words": own_words.read_text("utf-8", "replace") if own_words.is_file() else "",
    }
    return render(request, "moderation/privacy.html", context)


@require_POST
def acknowledge(request: HttpRequest) -> HttpResponse:
    if user := known_user(request):
        services.acknowledge_rename(user)
    return redirect(next_url(request))
