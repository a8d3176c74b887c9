from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.models import Mode, Outcome, Seat
from games.names import MAX_NAME
from games.queries import history
from games.queries.paging import page_of
from games.web.visitors import known_user

PAGE_SIZE = 20


class FilterForm(forms.Form):
    opponent = forms.CharField(label=_("Opponent"), max_length=MAX_NAME, required=False)
    kind = forms.ChoiceField(
        label=_("Kind"), choices=[("", _("Any")), *Mode.choices], required=False
    )
    result = forms.ChoiceField(
        label=_("Result"), choices=[("", _("Any")), *Outcome.choices], required=False
    )


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    user, form = known_user(request), FilterForm(request.GET, label_suffix="")
    seats = Seat.objects.none()
    if form.is_valid() and user:
        seats = history.filtered(user, **form.cleaned_data)
    found = page_of(seats, request.GET.get("page"), PAGE_SIZE)
    entries = history.entries(found.rows, request.user.pk)
    return render(request, "history.html", {"form": form, "page": found, "entries": entries})
